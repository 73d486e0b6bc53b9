import { constants } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import { printable } from '../core/text/phrases';
import {
  type AliasOptions,
  CopyRefused,
  describeAccount,
  describeAliases,
  describeLeftOut,
  openAliases,
  redactPath,
} from '../host/copy/redact-path';
import { redactionOf } from '../host/redaction';
import { NotOneFile } from '../host/unreadable-file';
import { ALIAS_WORD_RULE, isAliasWord } from '../protocol/redaction';
import { note, print, printAll, shownName } from './output';
import { printFrom, ReadingReport } from './reading';

interface Flags {
  readonly output?: string;
  readonly aliases?: boolean;
  readonly alias?: readonly string[];
  readonly map?: string;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function addWord(word: string, words: readonly string[] = []): string[] {
  if (!isAliasWord(word)) throw new InvalidArgumentError(ALIAS_WORD_RULE);
  return [...words, word];
}

export function addRedactCommand(program: Command): void {
  program
    .command('redact')
    .description('copy a log or a whole bundle with its tokens, passwords, keys and Secret data masked')
    .argument('<path>', 'a log, or - for standard input; with --output also a folder or an archive')
    .option('-o, --output <path>', 'write a new folder, .tar.gz or .zip instead of printing')
    .option('--aliases', 'also replace hosts, domains, addresses and user names, with the same alias everywhere')
    .option('--alias <word>', "also replace this word, such as a company's name; may be repeated", addWord)
    .option('--map <file>', 'save the table of aliases there, and reuse it if it exists')
    .action(async (path: string, { output, aliases, alias: words = [], map }: Flags) => {
      const aliasing = aliases || words.length > 0 || map !== undefined ? { words, map } : undefined;
      try {
        await (output === undefined ? printRedacted(path, aliasing) : saveRedacted(path, output, aliasing));
      } catch (error) {
        if (!(error instanceof NotOneFile)) throw error;
        throw new CopyRefused(`${path} is ${error.what}, so its copy needs a name: add --output copy.tar.gz`);
      }
    });
}

async function printRedacted(path: string, aliasing: AliasOptions | undefined): Promise<void> {
  const table = aliasing && openAliases(aliasing);
  await printFrom(path, async (log) => {
    const { summary, pieces } = await redactionOf(path, log, undefined, table?.aliases);
    // A file or a pipe gets the log's colour codes as they were; a terminal must not act on them.
    for (const piece of pieces()) await print(process.stdout.isTTY ? printable(piece) : piece);
    table?.save();
    for (const line of [summary, ...describeAliases(table?.aliases.replaced)]) note(line);
  });
}

async function saveRedacted(path: string, output: string, aliases: AliasOptions | undefined): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (name: (typeof SIGNALS)[number]): void => interruption.abort(constants.signals[name]);
  const report = new ReadingReport([path], false);
  // Until the output is there, a signal may end the process as usual, even while it waits for a pipe.
  const onWriting = (): void => {
    for (const name of SIGNALS) process.on(name, interrupt);
  };
  try {
    const { onProgress } = report.options;
    const copying = redactPath(path, { output, aliases, signal: interruption.signal, onProgress, onWriting });
    const account = await copying.finally(() => report.end());
    const lines = [...account.leftOut.map(describeLeftOut), ...describeAccount(account, output)];
    await printAll(lines.map((line) => `${shownName(line)}\n`));
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    process.exitCode = 128 + Number(interruption.signal.reason);
    note('interrupted; nothing was left behind');
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
