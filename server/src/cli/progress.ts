import { abridge } from '../core/text/phrases';

/** Most files are done before this, and show nothing. */
const EVERY_MS = 250;
const ERASE_LINE = '\r\x1b[K';

/** A line on standard error that says how far a file is read, where that is a terminal. */
export class ProgressLine {
  private shownAt = Date.now();
  private shown = false;

  constructor(private readonly name: string) {}

  update(bytesRead: number, bytesInAll: number | null): void {
    if (Date.now() - this.shownAt < EVERY_MS || !process.stderr.isTTY) return;
    const amount = bytesInAll ? `${Math.floor((100 * bytesRead) / bytesInAll)}%` : `${Math.round(bytesRead / 1e6)} MB`;
    process.stderr.write(`${ERASE_LINE}Reading ${abridge(this.name, 50)}: ${amount}`);
    this.shownAt = Date.now();
    this.shown = true;
  }

  /** Clears the line for other output. The next update may show it again. */
  end(): void {
    if (this.shown) process.stderr.write(ERASE_LINE);
    this.shown = false;
  }
}
