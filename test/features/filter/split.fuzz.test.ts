import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { entriesOf } from '../../../server/src/features/filter/log-entries';
import { parseQuery } from '../../../server/src/features/filter/parse';
import { logTermsOf, matches } from '../../../server/src/features/filter/query';
import { mistakeIn, suggestionsFor } from '../../../server/src/features/filter/suggestions';
import { UNPACED } from '../../../server/src/features/pace';
import { fixturesIn } from '../../analysis/fixtures';
import { options } from '../../analysis/fuzz-options';
import { CARRIERS, wrap } from '../../core/wrappers/wrap';
import { found, streamed } from './found';

const LOGS = [...fixturesIn('engine'), ...fixturesIn('pasted')].map(({ text }) => text.replaceAll('\r\n', '\n'));
const TERMS = [
  'error',
  '"to "',
  '/[0-9]{3} [A-Z]/',
  'level:warning',
  'took:>5ms',
  'since:04:00',
  'until:12:00',
  'verb=GET',
];
const FIELDS = ['pod', 'node', 'jid', 'minion', 'source', 'code', 'status', 'verb'];

const anyText = fc
  .tuple(fc.nat(LOGS.length - 1), fc.array(fc.constantFrom(...Object.keys(CARRIERS)), { maxLength: 2 }))
  .map(([index, stack]) => `${wrap(LOGS[index], stack).lines.join('\n')}\n`);

/** A query, given the terms that there are to choose from. */
const { anyQuery } = fc.letrec((tie) => ({
  anyQuery: fc.oneof(
    { maxDepth: 3 },
    fc.nat().map((index) => (terms) => terms[index % terms.length]),
    tie('anyQuery').map((part) => (terms) => `-${part(terms)}`),
    fc.tuple(tie('anyQuery'), fc.constantFrom(' ', ' OR '), tie('anyQuery')).map(
      ([a, between, b]) =>
        (terms) =>
          `(${a(terms)}${between}${b(terms)})`,
    ),
  ),
}));

const linesOf = (entries) => entries.flatMap(({ lines }) => lines).sort((a, b) => a - b);

test("a query and its negation split a log's records between them, streamed or analysed", async () => {
  let splits = 0;
  const property = fc.asyncProperty(
    anyText,
    anyQuery,
    fc.integer({ min: 50, max: 5000 }),
    async (text, write, chunk) => {
      const log = logOf(text);
      const own = await Promise.all(FIELDS.map((field) => suggestionsFor(log, `${field}:`, UNPACED)));
      const query = write([...TERMS, ...own.flatMap((some) => some.slice(0, 2).map(({ query }) => query.trim()))]);
      const [chosen, rest] = [await found(log, query), await found(log, `-(${query})`)];
      expect(linesOf([...chosen, ...rest])).toEqual(Array.from({ length: log.analysis.lineCount }, (_, line) => line));
      if (chosen.length > 0 && rest.length > 0) splits++;

      const parsed = parseQuery(query);
      if (logTermsOf(parsed).length > 0) return;
      const entries = streamed(text, chunk);
      const halves = [parsed, parseQuery(`-(${query})`)].flatMap((half) =>
        entries.filter((entry) => matches(half, entry, new Map())),
      );
      expect(linesOf(halves)).toEqual(linesOf([...chosen, ...rest]));
    },
  );
  await fc.assert(property, options);
  expect(splits).toBeGreaterThan(options.numRuns / 5);
});

test('a stream in any chunks has the records of the analysed log', () => {
  const factsOf = ({ lines, texts, level, source, pid }) => ({ lines, texts, level, source, pid });
  const property = fc.property(anyText, fc.integer({ min: 50, max: 5000 }), (text, chunk) => {
    expect(streamed(text, chunk).map(factsOf)).toEqual(Array.from(entriesOf(logOf(text)), factsOf));
  });
  fc.assert(property, options);
});

test('any text is a query, or a mistake with a place in it', () => {
  const pieces = fc.array(fc.constantFrom(...TERMS, ...'()"/\\-:= ', ' OR ', 'pod:', 'since:', 'took:'), {
    maxLength: 8,
  });
  const property = fc.property(pieces, (parts) => {
    const query = parts.join('');
    const { start = 0, end = 1 } = mistakeIn(query) ?? {};
    expect(start < end && end <= Math.max(1, query.length)).toBe(true);
  });
  fc.assert(property, options);
});
