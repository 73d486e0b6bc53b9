// Reading for a command: progress, notes and the exit code for what could not be read.

import type { Log } from '../analysis/log';
import { abridge, listOf, plural } from '../core/text/phrases';
import { type LogFile, withLog } from '../host/log-file';
import type { Reading } from '../host/read-paths';
import { EXIT_UNUSABLE, inert, note, shownName } from './output';

/** Most files are done before this, and show no progress. */
const EVERY_MS = 250;
const ERASE_LINE = '\r\x1b[K';
/** A bundle has thousands of files. Of those that the user did not name, no more notes than this are printed. */
const MOST_NOTES = 10;

/** Shows on standard error how the reading of some paths goes. */
export class ReadingReport {
  private readonly printed = new Set<string>();
  private notesOnUnnamed = 0;
  private shownAt = Date.now();
  private showsProgress = false;
  private isRefused = false;
  private isCut = false;
  private hasText = false;
  /** To read with. */
  readonly options = {
    threads: /^[1-9]\d*$/.test(process.env.INFRALOG_THREADS ?? '') ? Number(process.env.INFRALOG_THREADS) : undefined,
    onProgress: (bytesRead: number, bytesInAll: number | null): void => this.showProgress(bytesRead, bytesInAll),
    onReading: (reading: Reading): void => this.add(reading),
  };

  /** `hasLogNotes`: whether to print the notes of each log, and not only what could not be read. */
  constructor(
    private readonly paths: readonly string[],
    private readonly hasLogNotes: boolean = true,
  ) {}

  add(reading: Reading): void {
    this.eraseProgress();
    const isNamed = this.paths.includes(reading.path);
    this.isRefused ||= reading.kind === 'refusal';
    this.isCut ||= reading.kind === 'damage' && isNamed;
    this.hasText ||= reading.kind === 'log' && reading.analysis.lineCount > 0;
    // Damage is also a note of the log that it cut.
    for (const line of this.linesOf(reading).filter((text) => !this.printed.has(text))) {
      this.printed.add(line);
      if (isNamed || ++this.notesOnUnnamed <= MOST_NOTES) note(line);
    }
  }

  /** It exits 2 if a file could not be read at all, or if damage has left nothing to read. A verdict overrides that. */
  end(hasText: boolean = this.hasText): void {
    this.eraseProgress();
    const more = this.notesOnUnnamed - MOST_NOTES;
    if (more > 0) note(`${plural(more, 'more note')} on single files; \`check --format json\` holds them all`);
    if (this.isRefused || (this.isCut && !hasText)) process.exitCode = EXIT_UNUSABLE;
  }

  private linesOf(reading: Reading): string[] {
    const name = shownName(reading.path);
    if (reading.kind === 'log') return this.hasLogNotes ? reading.analysis.notes.map((text) => `${name}: ${text}`) : [];
    if (reading.kind === 'refusal') return [`cannot read ${name}: ${reading.reason}`];
    return [`${name}: ${reading.kind === 'note' ? reading.text : reading.reason}`];
  }

  private showProgress(bytesRead: number, bytesInAll: number | null): void {
    if (Date.now() - this.shownAt < EVERY_MS || !process.stderr.isTTY) return;
    const amount = bytesInAll ? `${Math.floor((100 * bytesRead) / bytesInAll)}%` : `${Math.round(bytesRead / 1e6)} MB`;
    process.stderr.write(`${ERASE_LINE}Reading ${inert(abridge(listOf(this.paths.map(shownName)), 50))}: ${amount}`);
    [this.shownAt, this.showsProgress] = [Date.now(), true];
  }

  private eraseProgress(): void {
    if (this.showsProgress) process.stderr.write(ERASE_LINE);
    this.showsProgress = false;
  }
}

/** For a command that prints from one log. Of a damaged log it prints what could be read, and exits 2. */
export function printFrom(path: string, print: (log: Log, bytes: LogFile['bytes']) => Promise<void>): Promise<void> {
  const report = new ReadingReport([path]);
  return withLog(path, { onProgress: report.options.onProgress }, (log, bytes) => {
    const { damage } = log.analysis;
    if (damage) report.add({ kind: 'damage', path, reason: damage });
    report.end(false);
    return print(log, bytes);
  }).finally(() => report.end());
}
