import type { Log } from '../../analysis/log';
import { listOf } from '../../core/text/phrases';
import { yearShift } from '../../incident/clocks';
import { type TimeRange, timeText } from '../../protocol/logged-time';
import type { View } from '../../protocol/views';
import type { Pace } from '../pace';
import { collectView, MOST_LINES, type ViewLine } from './collect';

export interface NamedLog {
  readonly path: string;
  readonly log: Log;
  /** In a bundle every file may be current.log, and the name of its program says more. */
  readonly program?: string;
  /** What puts its times on its bundle's clock. */
  readonly shiftMs?: number;
}

/** How far one log has been read. */
interface Reader {
  readonly index: number;
  readonly log: Log;
  readonly prefix: string;
  readonly shiftMs: number;
  line: number;
  /** The time of that line, or of the last before it that has one. */
  ms: number;
}

/**
 * Several logs in order of time. Each keeps its own order, also where its clock steps back. Each line gets its log's
 * name in front as Compose would write it, which the analysis reads as the line's source.
 */
export async function mergedView(logs: readonly NamedLog[], pace: Pace, range?: TimeRange): Promise<View> {
  const names = shortNames(logs);
  const width = Math.max(...names.map((name) => name.length));
  const starts = logs.map(({ log }) => firstTime(log));
  const datedStart = starts.find((start, index) => start !== null && logs[index]?.log.analysis.dated) ?? null;
  const readers = logs.map(({ log, shiftMs: aligned }, index): Reader => {
    const start = starts[index] ?? null;
    const shiftMs =
      aligned ?? (start === null || datedStart === null || log.analysis.dated ? 0 : yearShift(start, datedStart));
    const ms = (start ?? Number.POSITIVE_INFINITY) + shiftMs;
    return { index, log, prefix: `${names[index]?.padEnd(width)}  | `, shiftMs, line: 0, ms };
  });

  for (const reader of readers) {
    while (reader.ms < (range?.fromMs ?? -Infinity) && hasMore(reader)) {
      reader.line++;
      if (hasMore(reader)) reachesNewTime(reader);
      if (pace.isDue()) await pace.pause();
    }
  }

  const title = range ? `${timeText(range.fromMs)}–${timeText(range.toMs)}` : listOf(names);
  const view = await collectView(title, interleave(readers, range?.toMs ?? Infinity), pace);
  const timeless = range ? [] : names.filter((_, index) => starts[index] === null);
  const remark = timeless.length > 0 && `There are no times in ${listOf(timeless)}, so those lines come last.`;
  return { ...view, note: [remark, view.note].filter(Boolean).join(' ') || null };
}

const hasMore = ({ log, line }: Reader): boolean => line < log.analysis.lineCount;

function* interleave(readers: readonly Reader[], toMs: number): Iterable<ViewLine> {
  for (let left = readers.filter(hasMore); left.length > 0; left = left.filter(hasMore)) {
    const reader = left.reduce((earliest, other) => (other.ms < earliest.ms ? other : earliest));
    if (reader.ms > toMs) return;
    do {
      yield { text: reader.prefix + reader.log.line(reader.line), line: reader.line, log: reader.index };
      reader.line++;
    } while (hasMore(reader) && !reachesNewTime(reader));
  }
}

/** Moves the reader's clock on if its line starts a record that has a time. */
function reachesNewTime(reader: Reader): boolean {
  const { recordLine, ms } = reader.log.factsAt(reader.line);
  if (recordLine !== reader.line || ms === null) return false;
  reader.ms = ms + reader.shiftMs;
  return true;
}

function firstTime(log: Log): number | null {
  for (let line = 0; line < Math.min(log.analysis.lineCount, MOST_LINES); line++) {
    const { ms } = log.factsAt(line);
    if (ms !== null) return ms;
  }
  return null;
}

// minion.log  minion.txt.gz  pods.json
const EXTENSION = /(?:\.(?:log|txt|json|yaml))?(?:\.gz)?$/;
const LONGEST_NAME = 40;

type NamedPath = Pick<NamedLog, 'path' | 'program'>;

/** File names; where some are alike, with the part of their paths that differs (`web01-minion`), or else a number. */
export function shortNames(logs: readonly NamedPath[]): string[] {
  const paths = stepsOf(logs);
  const files = paths.map((steps) => nameOf(steps.slice(-1)));
  const namesakes = new Map(
    [...new Set(files)].map((file) => [file, distinctNames(paths.filter((_, index) => files[index] === file))]),
  );
  const names = files.map((file) => namesakes.get(file)?.shift() ?? file);
  return names.map((name, index) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name}-${index + 1}`));
}

/** Each path with its program for a file name. Where a folder has several logs of one program, both are needed. */
function stepsOf(logs: readonly NamedPath[]): string[][] {
  const places = logs.map(({ path, program }) => `${path.slice(0, path.lastIndexOf('/'))} ${program}`);
  return logs.map(({ path, program }, index) => {
    const steps = path.replace(EXTENSION, '').split('/');
    const file = steps.at(-1) ?? '';
    if (!program) return steps;
    if (!places.some((place, other) => other !== index && place === places[index])) return steps.with(-1, program);
    return file.includes(program) ? steps : steps.with(-1, `${program}-${file}`);
  });
}

/** By the whole folders that differ; where those are too long for a name, by the words that do. */
function distinctNames(paths: readonly (readonly string[])[]): string[] {
  const named = (parts: readonly (readonly string[])[]): string[][] =>
    unshared(parts).map((own, index) => [...own, paths[index]?.at(-1) ?? '']);
  const byFolders = named(paths.map((steps) => steps.slice(0, -1)));
  const fits = byFolders.every((steps) => wordsOf(steps).join('-').length <= LONGEST_NAME);
  return (fits ? byFolders : named(paths.map(wordsOf))).map(nameOf);
}

/** Each list without what all of them have. */
function unshared(lists: readonly (readonly string[])[]): string[][] {
  const shared = new Set(lists[0]?.filter((item) => lists.every((list) => list.includes(item))));
  return lists.map((list) => list.filter((item) => !shared.has(item)));
}

function wordsOf(steps: readonly string[]): string[] {
  return steps.join('-').match(/[A-Za-z0-9]+/g) ?? [];
}

function nameOf(steps: readonly string[]): string {
  const name = wordsOf(steps).join('-').slice(0, LONGEST_NAME);
  // Only a word is read as the name of a source.
  return /^[A-Za-z]./.test(name) ? name : `log${name}`;
}
