import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { templateOf } from '../../../problems/template';
import { klog, lines } from '../../examples';

const PANIC =
  /^(?:(?:panic|fatal error): |Observed a panic:? ?|(?:apiserver|http2?:) panic(?:'d| serving) )(?<value>.*)/;
// 	/go/src/example.test/web/main.go:7 +0x1d
const FRAME = /^[ \t]*(?<file>\S+\.go:\d+)/gm;
const PANIC_MACHINERY = /\/runtime\/|\/klog\b|\/debug\/stack\.go/;

function placeIn(stack: string): string | undefined {
  for (const { groups } of stack.slice(0, 20_000).matchAll(FRAME)) {
    if (groups?.file && !PANIC_MACHINERY.test(groups.file)) return groups.file.split('/').slice(-2).join('/');
  }
  return undefined;
}

export const panic = defineRule<{ readonly value: string; readonly place: Maybe<string> }>({
  code: 'go.panic',
  meaning:
    "The program hit a bug. Search its issues for the first frame below the runtime's own, with the program's version.",
  // A panic may quote any other failure.
  first: true,
  patterns: [PANIC],
  matches: [
    [
      lines(
        klog('I', 'Starting'),
        'panic: assignment to entry in nil map',
        '',
        'goroutine 1 [running]:',
        'main.main()',
        '\t/src/web/main.go:7 +0x1d',
      ),
      'Panic at web/main.go:7: assignment to entry in nil map',
    ],
  ],
  ignores: [klog('I', 'Registered the panic handler')],
  on: {
    statement(statement, report) {
      const { record, text } = statement;
      const said = PANIC.exec(text)?.groups?.value;
      if (said === undefined) return false;
      const value = said || (record.field('panic') ?? '');
      const facts = { value, place: placeIn(record.field('stacktrace') ?? record.message.text) };
      report.add(sighting(statement), {
        facts,
        key: facts.place ?? templateOf(value),
        severity: 'error',
        // A server that catches a panic logs it and goes on.
        finality: record.format === 'go-panic' ? 'exit' : undefined,
        counter: record.format,
      });
      return true;
    },
  },
  merge: keepFirst,
  describe: ({ value, place }) => ({ headline: `Panic${place ? ` at ${place}` : ''}: ${value}` }),
});
