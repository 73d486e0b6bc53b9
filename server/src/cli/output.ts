import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { escapeInvisible } from '../bodies/print';
import { printable } from '../core/text/phrases';

/** A wrong call, or input that could not be read. */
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

// Azure Pipelines obeys ##vso[…] anywhere in a line, as GitHub Actions does ##[…] and TeamCity ##teamcity[…].
const BRACKET_COMMAND = /##(?:vso|teamcity)?(?=\[)/gi;
// GitHub Actions obeys ::error::… and ::error file=…::… where only white space stands before them in their line.
const COLON_COMMAND = /::(?=[a-z][\w-]{0,40}(?:::| ))(?<=^(?:[^\S\n]|\x85)*::)/gim;

/** With a space in each command that a CI runner would obey. A character of no width will not do: .NET ignores those. */
export function inert(text: string): string {
  return text.replace(BRACKET_COMMAND, '$& ').replace(COLON_COMMAND, ': :');
}

/** The same for JSON, whose values do not change. */
export function inertJson(json: string): string {
  return json.replace(BRACKET_COMMAND, (command) => `#\\u0023${command.slice(2)}`);
}

/** No runner reads a file that output is redirected to, so a copy of a log stays exact there. */
let goesToFile: boolean | undefined;

/** A result, on standard output. */
export async function print(text: string | Uint8Array): Promise<void> {
  goesToFile ??= fstatSync(process.stdout.fd).isFile();
  const output = goesToFile || typeof text !== 'string' ? text : inert(text);
  // A failure to write is handled above.
  if (!readerHasLeft && !process.stdout.write(output)) await once(process.stdout, 'drain').catch(() => {});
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
  process.stderr.write(`infralog: ${inert(printable(text).replaceAll('\n', ' '))}\n`);
}

/** A log's path on one printable line. */
export function shownName(name: string): string {
  return name === '-' ? 'standard input' : printable(name).replaceAll('\n', ' ');
}

/** Names the files that were loaded; empty where there are none. */
export function loadedText(files: readonly string[]): string {
  return files.length > 0 ? `Configured by ${files.map(shownName).join(', ')}.` : '';
}

/** On one line, and without a character that could drive a terminal. */
export function jsonOf(value: unknown): string {
  return inertJson(escapeInvisible(JSON.stringify(value)));
}

/** A report with each problem, request or cause on a line: readable, and a million of them never make one string. */
export function* jsonLines(value: unknown, levels: number = 3): Iterable<string> {
  if (levels === 0 || typeof value !== 'object' || value === null) return yield jsonOf(value);
  const isList = Array.isArray(value);
  let separator = '';
  yield isList ? '[' : '{';
  for (const [key, member] of Object.entries(value)) {
    if (member === undefined) continue;
    yield separator + (typeof member === 'object' && member ? '\n' : '') + (isList ? '' : `${jsonOf(key)}:`);
    yield* jsonLines(member, key === 'files' ? levels : levels - 1);
    separator = ',';
  }
  yield isList ? ']' : '}';
}

/** Rows with their columns lined up, as kubectl prints them. The last column is not padded. */
export function* table(rows: readonly (readonly string[])[]): Iterable<string> {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  for (const row of rows) {
    yield `${row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd()}\n`;
  }
}
