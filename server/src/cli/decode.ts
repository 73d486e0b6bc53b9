import { type Command, InvalidArgumentError } from 'commander';
import type { Log } from '../analysis/log';
import { notesOn } from '../bodies/decoded';
import { compactJson, printDocument } from '../bodies/print';
import type { ByteSource } from '../core/text/byte-source';
import { plural, printable } from '../core/text/phrases';
import { type Decodable, decodableAt, decodablesOfInput } from '../features/bodies/documents';
import { titleOf } from '../features/bodies/labels';
import { bodyAt } from '../features/bodies/open-body';
import { differencesBetween, previousVersions } from '../features/bodies/versions';
import { unwrappedLines } from '../features/views/unwrapped';
import type { Notation } from '../protocol/bodies';
import { formatOption } from './options';
import { inertJson, jsonOf, note, print, printAll } from './output';
import { printFrom } from './reading';

interface DecodeOptions {
  readonly line?: number;
  readonly diff?: boolean;
  readonly format: Notation;
}

export function addDecodeCommand(program: Command): void {
  program
    .command('decode')
    .description('print the request and response bodies of a log as Kubernetes objects')
    .argument('<file>', 'a log; or one object as raw bytes, hexdump -C, xxd, hex or base64; - for standard input')
    .option('--line <number>', 'only the body, Go struct or JSON on this line', parseLine)
    .option('--diff', 'print only what differs from the version before of the same object')
    .addOption(formatOption(['yaml', 'json'], 'json is one object a line'))
    .action((path: string, options: DecodeOptions) =>
      printFrom(path, (log, bytes) => (options.diff ? diff(log, options) : decode(log, bytes, options))),
    );
}

function parseLine(value: string): number {
  if (!/^[1-9]\d{0,14}$/.test(value)) throw new InvalidArgumentError('Lines count from 1.');
  return Number(value);
}

async function decode(
  log: Log,
  bytes: ByteSource & { length: number },
  { line, format }: DecodeOptions,
): Promise<void> {
  const decodables =
    line === undefined ? decodablesOfInput(log, bytes) : [decodableAt(log, { line: line - 1, character: 0 })];
  const reasons: string[] = [];
  let printed = 0;
  for (const decodable of decodables) {
    if (decodable?.decoded.encoding === 'other') reasons.push(placed(decodable, decodable.decoded.reason));
    else if (decodable) await printDecodable(decodable, format, printed++ === 0);
  }
  if (reasons[0] !== undefined) {
    note(reasons.length > 1 ? `${reasons[0]} In all, ${reasons.length} bodies were skipped.` : reasons[0]);
  } else if (printed === 0) {
    note(line === undefined ? 'This log holds no body. client-go logs bodies from -v=8 up.' : nothingOn(line, log));
  }
  if (printed === 0) process.exitCode ||= 1;
}

async function diff(log: Log, { line, format }: DecodeOptions): Promise<void> {
  const wanted = line === undefined ? undefined : bodyAt(log, line - 1);
  const pairs = [...previousVersions(log)].filter(([body]) => line === undefined || body === wanted);
  for (const [body, previous] of pairs) {
    const differences = differencesBetween(log, previous, body);
    const [object, truncated] = [titleOf(body), previous.truncated || body.truncated];
    const lines = { previousLine: previous.line + 1, line: body.line + 1 };
    const heading = `${object}, line ${lines.previousLine} → ${lines.line}${truncated ? ', as far as both are logged' : ''}`;
    const rows = differences.map(({ field, before, after }) => `  ${field}: ${before ?? 'none'} → ${after ?? 'none'}`);
    const text = printable([heading, ...(rows.length > 0 ? rows : ['  no difference'])].join('\n'));
    await print(`${format === 'json' ? jsonOf({ object, ...lines, truncated, differences }) : text}\n`);
  }
  if (pairs.length > 0) return;
  note(line === undefined ? 'No object is in this log twice.' : `Line ${line} holds no later version of an object.`);
  process.exitCode ||= 1;
}

async function printDecodable(decodable: Decodable, format: Notation, isFirst: boolean): Promise<void> {
  const { decoded, heading } = decodable;
  if (decoded.encoding === 'other') return;
  if (format === 'yaml') return print(`${isFirst ? '' : '---\n'}${printDocument(decoded, 'yaml', heading)}`);
  for (const object of decoded.objects) await print(`${inertJson(compactJson(object))}\n`);
  for (const sentence of notesOn(decoded)) note(placed(decodable, sentence));
}

function placed({ line }: Decodable, sentence: string): string {
  return line === undefined ? sentence : `Line ${line + 1}: ${sentence}`;
}

function nothingOn(line: number, { analysis: { lineCount } }: Log): string {
  return line > lineCount
    ? `There is no line ${line}: the log has ${plural(lineCount, 'line')}.`
    : `Line ${line} holds no body, Go struct or JSON.`;
}

export function addUnwrapCommand(program: Command): void {
  program
    .command('unwrap')
    .description('print the bare log, without journal prefixes, quoting, colour codes and other wrappers')
    .argument('<file>', 'a log, or - for standard input')
    .action((path: string) => printFrom(path, unwrap));
}

async function unwrap(log: Log): Promise<void> {
  const { notes, damage } = log.analysis;
  for (const text of notes) if (text !== damage) note(text);
  await printAll(bareLines(log));
}

function* bareLines(log: Log): Iterable<string> {
  for (const { text } of unwrappedLines(log)) yield `${printable(text)}\n`;
}
