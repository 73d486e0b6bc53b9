import type { Analysis } from '../analysis/analysis';
import type { Log } from '../analysis/log';
import { listOf, plural } from '../core/text/phrases';
import { type NamedAnalysis, NOTHING_RECOGNISED } from '../features/incident/summary';
import { LogFile } from '../host/log-file';
import { gapOf } from '../host/read-incident';
import { type Gap, type Reading, readPaths } from '../host/read-paths';
import type { PoolOptions } from '../host/threads/pool';
import { EXIT_UNUSABLE, note, shownName } from './output';
import { ProgressLine } from './progress';

/** Reads a log, and keeps its text at hand while `use` runs. */
export async function withLog<T>(path: string, use: (log: Log, bytes: LogFile['bytes']) => Promise<T>): Promise<T> {
  const file = new LogFile(path);
  const progress = new ProgressLine(shownName(path));
  try {
    const log = await file
      .update({ onProgress: (done, all) => progress.update(done, all) })
      .finally(() => progress.end());
    return await use(log, file.bytes);
  } finally {
    file.close();
  }
}

/** A bundle has thousands of files. Of those that the user did not name, no more notes than this are printed. */
const MOST_NOTES = 10;

export interface AnalyseOptions extends Omit<PoolOptions, 'threads'> {
  /** Whether to print the notes of each log, and not only what could not be read. */
  readonly tellsNotes?: boolean;
  onGap?(gap: Gap): void;
}

function threadsWanted(): number | undefined {
  const threads = Number(process.env.INFRALOG_THREADS);
  return Number.isInteger(threads) && threads > 0 ? threads : undefined;
}

function notesOf({ recognised, notes, lineCount }: Analysis): readonly string[] {
  return recognised || notes.length > 0 ? notes : [lineCount === 0 ? 'it is empty' : NOTHING_RECOGNISED];
}

function linesOf(reading: Reading, tellsNotes: boolean): string[] {
  const name = shownName(reading.path);
  if (reading.kind === 'log') return tellsNotes ? notesOf(reading.analysis).map((text) => `${name}: ${text}`) : [];
  if (reading.kind === 'refusal') return [`cannot read ${name}: ${reading.reason}`];
  return [`${name}: ${reading.kind === 'note' ? reading.text : reading.reason}`];
}

/**
 * The analyses of files, and of the logs in folders and archives. A file that cannot be read is named and sets the exit
 * code, and the others are still read.
 */
export async function* analyseAll(
  paths: readonly string[],
  { tellsNotes = false, onGap, ...options }: AnalyseOptions,
): AsyncIterable<NamedAnalysis> {
  const progress = new ProgressLine(listOf(paths.map(shownName)));
  const onProgress = (done: number, all: number | null): void => {
    if (!options.isAside) progress.update(done, all);
  };
  const named = new Set(paths);
  const told = new Set<string>();
  let [notesOnUnnamed, logs, isCut] = [0, 0, false];
  for await (const reading of readPaths(paths, { ...options, threads: threadsWanted(), onProgress })) {
    // Damage is also a note of the log that it cut.
    for (const line of linesOf(reading, tellsNotes).filter((text) => !told.has(text))) {
      told.add(line);
      progress.end();
      if (named.has(reading.path) || ++notesOnUnnamed <= MOST_NOTES) note(line);
    }
    if (reading.kind === 'refusal') process.exitCode = EXIT_UNUSABLE;
    isCut ||= reading.kind === 'damage' && named.has(reading.path);
    const gap = gapOf(reading);
    if (gap) onGap?.(gap);
    if (reading.kind !== 'log') continue;
    logs++;
    progress.end();
    yield { name: reading.path, analysis: reading.analysis };
  }
  progress.end();
  if (isCut && logs === 0) process.exitCode = EXIT_UNUSABLE;
  if (notesOnUnnamed > MOST_NOTES)
    note(`${plural(notesOnUnnamed - MOST_NOTES, 'more note')} on single files; \`check --format json\` holds them all`);
}
