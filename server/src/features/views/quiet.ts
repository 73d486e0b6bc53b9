import type { Analysis } from '../../analysis/analysis';
import type { Log } from '../../analysis/log';
import type { LogRecord } from '../../core/records/record';
import { detach } from '../../core/text/detach';
import { templateOf } from '../../problems/template';
import type { View } from '../../protocol/views';
import type { Pace } from '../pace';
import { collectView, MOST_LINES } from './collect';
import { episodesOf } from './episodes';
import { linesOfRecords } from './whole-records';

interface First {
  repeats: number | null;
}

/** The first episode and the first other record of each kind, with the count of them all. */
export async function quietView(log: Log, pace: Pace): Promise<View> {
  const meanings = meaningsByLine(log.analysis);
  const firstOfKind = new Map<string, First>();
  const kept = new Map<number, First>();
  const offer = (kind: string | null, lines: readonly number[]): void => {
    const first = kind === null ? undefined : firstOfKind.get(kind);
    if (first) first.repeats = (first.repeats ?? 1) + 1;
    if (first || kept.size > MOST_LINES) return;
    for (const line of lines) kept.set(line, { repeats: null });
    const counter = kept.get(lines[0] ?? -1);
    if (kind !== null && counter) firstOfKind.set(detach(kind), counter);
  };

  const inEpisode = new Uint8Array(log.analysis.lineCount);
  for (const { kind, lines } of episodesOf(log)) {
    offer(`${kind} ${lines.flatMap((line) => meanings.get(line) ?? []).join()}`, lines);
    for (const line of lines) inEpisode[line] = 1;
    if (pace.isDue()) await pace.pause();
  }
  for (const record of log.records(0, log.analysis.lineCount - 1)) {
    if (!inEpisode[record.line]) offer(kindOf(record, meanings.get(record.line)), [record.line]);
    if (pace.isDue()) await pace.pause();
  }
  return collectView('without noise', linesOfRecords(log, new Map([...kept].sort(([a], [b]) => a - b))), pace);
}

/** Null for terminal output: `Result: True` says something new each time. */
function kindOf({ level, source, logger, message }: LogRecord, meaning: string | undefined): string | null {
  if (level === 'none') return null;
  return `${level} ${source} ${logger} ${meaning} ${templateOf(message.text)}`;
}

/** What a template masks but a reader must not lose: a step of a back-off, a recovery. */
function meaningsByLine({ problems }: Analysis): Map<number, string> {
  const meanings = new Map<number, string>();
  const add = (line: number, meaning: string): unknown => meanings.set(line, `${meanings.get(line) ?? ''} ${meaning}`);
  for (const [index, { evidence, recovery }] of problems.entries()) {
    for (const { line, delay } of evidence) add(line, `problem ${index} ${Math.round(delay ?? 0)}`);
    if (recovery) add(recovery.line, `recovery ${index}`);
  }
  return meanings;
}
