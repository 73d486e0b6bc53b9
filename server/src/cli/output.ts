import { once } from 'node:events';
import { escapeInvisible } from '../bodies/print/invisible';
import { printable } from '../core/text/phrases';

/** A wrong call or an unreadable file. */
export const EXIT_UNUSABLE = 2;

let owesExitCode = false;
let readerHasLeft = false;

/** When the reader has had enough, as `head` does, there is nothing more to print and nothing to complain of. */
export function endQuietlyOnClosedPipe(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') note(`cannot write: ${error.message}`);
      readerHasLeft ||= stream === process.stdout;
      if (error.code !== 'EPIPE' || !owesExitCode)
        process.exit(error.code === 'EPIPE' ? process.exitCode : EXIT_UNUSABLE);
    });
  }
}

/** For a command whose exit code is its answer: it goes on to the end when its reader has left. */
export function outliveReader(): void {
  owesExitCode = true;
}

/** A result, on standard output. */
export async function print(text: string | Uint8Array): Promise<void> {
  // A failure to write is handled above.
  if (!readerHasLeft && !process.stdout.write(text)) await once(process.stdout, 'drain').catch(() => {});
}

const BATCH_CHARACTERS = 64 * 1024;

/** Many small pieces in few writes. */
export async function printAll(pieces: Iterable<string>): Promise<void> {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_CHARACTERS) continue;
    await print(batch);
    batch = '';
  }
  await print(batch);
}

/** One line on standard error. */
export function note(text: string): void {
  process.stderr.write(`infralog: ${printable(text).replaceAll('\n', ' ')}\n`);
}

/** A log's path on one printable line. */
export function shownName(name: string): string {
  return name === '-' ? 'standard input' : printable(name).replaceAll('\n', ' ');
}

/** On one line, and without a character that could drive a terminal. */
export function jsonOf(value: unknown): string {
  return escapeInvisible(JSON.stringify(value));
}
