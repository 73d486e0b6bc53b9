import { expect } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { EntryStream } from '../../../server/src/features/filter/entry';
import { entriesOf, marksOf } from '../../../server/src/features/filter/log-entries';
import { parseQuery } from '../../../server/src/features/filter/parse';
import { matches } from '../../../server/src/features/filter/query';
import { UNPACED } from '../../../server/src/features/pace';
import { filter } from '../../../server/src/library/main';

/** The entries of an analysed log that match a query. */
export async function found(log, text) {
  const query = parseQuery(text);
  const marks = await marksOf(log, query, UNPACED);
  return [...entriesOf(log)].filter((entry) => matches(query, entry, marks));
}

/** Their lines, counted from 1. The command line, which keeps less of a log, must find the same records. */
export async function linesFound(text, query) {
  const entries = await found(logOf(text), query);
  const { records } = await filter(query, { text }, { project: false });
  expect(records.map(({ line }) => line - 1)).toEqual(entries.map(({ line }) => line));
  return entries.flatMap(({ lines }) => lines.map((line) => line + 1)).join(' ');
}

export function streamed(text, chunkBytes) {
  const [bytes, stream, entries] = [Buffer.from(text), new EntryStream(() => {}), []];
  for (let at = 0; at < bytes.length; at += chunkBytes)
    entries.push(...stream.push(bytes.subarray(at, at + chunkBytes)));
  return [...entries, ...stream.end()];
}
