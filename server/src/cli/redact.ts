import { getHeapStatistics } from 'node:v8';
import type { Command } from 'commander';
import { printable } from '../core/text/phrases';
import { CAVEAT, ChangedLog, redact, refusalOf } from '../features/redaction/redact';
import { UnreadableFile } from '../host/unreadable-file';
import { EXIT_UNUSABLE, note, print } from './output';
import { withLog } from './read-log';

export function addRedactCommand(program: Command): void {
  program
    .command('redact')
    .description('print a log with its tokens, passwords, keys and Secret data masked')
    .argument('<file>', 'a log, or - for standard input')
    .action(printRedacted);
}

async function printRedacted(path: string): Promise<void> {
  await withLog(path, async (log) => {
    const refusal = refusalOf(log, getHeapStatistics().heap_size_limit);
    if (refusal) {
      process.exitCode = EXIT_UNUSABLE;
      return note(refusal);
    }
    const { summary, pieces } = await redact(log);
    try {
      // A file or a pipe gets the log's colour codes as they were; a terminal must not act on them.
      for (const piece of pieces()) await print(process.stdout.isTTY ? printable(piece) : piece);
    } catch (error) {
      throw error instanceof ChangedLog ? new UnreadableFile(path, error.message) : error;
    }
    note(summary);
    note(CAVEAT);
  });
}
