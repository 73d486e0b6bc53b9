import type { Log } from '../../analysis/log';
import type { Comparison } from '../../incident/baseline/comparison';
import { shapeOf } from '../../problems/profile/profiler';
import type { View } from '../../protocol/views';
import type { Pace } from '../pace';
import { collectView, linesOfRecords, MOST_LINES, type Showing, type ViewLine } from '../views/collect';
import { type NamedLog, shortNames } from '../views/merged';

/** The logs that have new messages; that with the most important one first. */
export const pathsWithNewMessages = ({ newMessages }: Comparison): string[] => [
  ...new Set(newMessages.flatMap(({ places }) => places.map(({ path }) => path))),
];

async function newRecordsOf(log: Log, path: string, comparison: Comparison, pace: Pace): Promise<Map<number, Showing>> {
  const places = comparison.newMessages.flatMap((message) => message.places.filter((place) => place.path === path));
  const wanted = new Set(places.map(({ source, shape }) => `${shape} ${source}`));
  const records = new Map<number, Showing>();
  for (const record of log.records(0, log.analysis.lineCount - 1)) {
    if (wanted.has(`${shapeOf(record)} ${record.source}`)) records.set(record.line, {});
    // One more than fits, so that the view knows that it is cut.
    if (records.size > MOST_LINES) break;
    if (pace.isDue()) await pace.pause();
  }
  return records;
}

/** The whole records that the good run has nothing like, log after log. Of several, each line names its log. */
export async function newRecordsView(logs: readonly NamedLog[], comparison: Comparison, pace: Pace): Promise<View> {
  const names = shortNames(logs);
  const width = Math.max(...names.map(({ length }) => length));
  const found: { log: Log; records: Map<number, Showing> }[] = [];
  for (const { log, path } of logs) found.push({ log, records: await newRecordsOf(log, path, comparison, pace) });

  function* lines(): Iterable<ViewLine> {
    for (const [index, { log, records }] of found.entries()) {
      const prefix = logs.length > 1 ? `${names[index]?.padEnd(width)}  | ` : '';
      for (const line of linesOfRecords(log, records)) yield { ...line, text: prefix + line.text, log: index };
    }
  }
  const view = await collectView('new records', lines(), pace);
  const isCut = logs.length < pathsWithNewMessages(comparison).length;
  const remark = isCut && `Only ${logs.length} logs are shown here. The Infralog view lists the new messages of all.`;
  return { ...view, note: [remark, view.note].filter(Boolean).join(' ') || null };
}
