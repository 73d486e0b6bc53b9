import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { abridge, plural, printable } from '../core/text/phrases';
import { parseQuery } from '../features/filter/parse';
import { type Hit, type Query, QueryMistake } from '../features/filter/query';
import type { Count } from '../features/filter/tally';
import { FIELDS } from '../features/filter/terms';
import { type SearchOutput, searchPaths } from '../host/search';
import { recordJson } from '../library/json';
import type { FilterOptions } from '../protocol/library';
import { addConfigOptions, formatOption, readConfig, readLimit } from './options';
import { EXIT_UNUSABLE, jsonOf, loadedText, note, printAll, shownName, table } from './output';
import { ReadingReport } from './reading';

const MOST_CONTEXT = 10_000;
// grep's -i, -v and -C3 would otherwise be queries that leave out a letter.
const OPTION_AS_QUERY = /^-(?:-|[A-Za-z]\d{0,9}$)/;
// -C   but not   -   or   -/member.log
const OPTION_AS_PATH = /^-[^/]/;

interface FilterFlags extends FilterOptions {
  readonly format: 'text' | 'json';
}

function termsHelp(): string {
  const rows = [
    ['word, "a phrase"', 'text in any line; case counts, and "" matches every record'],
    ['/regex/', 'an RE2 pattern; /(?i)regex/ ignores case'],
    ['KEY=VALUE', 'a structured field'],
    ...Array.from(FIELDS, ([name, { takes }]) => [`${name}:`, takes]),
  ];
  const lines = table(rows.map((row) => ['', ...row]));
  return `\nTerms side by side must all hold; -term negates, OR joins, and brackets group:\n${[...lines].join('').trimEnd()}`;
}

export function addFilterCommand(program: Command): void {
  const command = program
    .command('filter')
    .description('print the whole records that match a query, unmasked unless with --mask')
    .argument('<query>', `such as 'level:error pod:web-1 -"connection refused"' or 'status:5xx OR took:>1s'`)
    .argument('<path...>', 'logs, folders or archives, merged by time; - for standard input')
    .option('--context <n>', 'also print this many records on either side', readContext, 0)
    .addOption(
      new Option(
        '--count-by <field>',
        'count by template, level, pod, code, status, …, or by a structured key',
      ).conflicts('context'),
    )
    .option('--limit <n>', 'print only the first records or counts, and say how many more there are', readLimit)
    .option('--mask', 'search and print the text as `redact` gives it')
    .addOption(formatOption(['text', 'json'], 'json is one object a line'));
  addConfigOptions(command)
    .addHelpText('after', termsHelp)
    // A query may begin with a minus.
    .allowUnknownOption()
    .action(filter);
}

function readContext(text: string): number {
  if (/^\d{1,9}$/.test(text) && Number(text) <= MOST_CONTEXT) return Number(text);
  throw new InvalidArgumentError(`It takes a number from 0 to ${MOST_CONTEXT}.`);
}

function queryOrComplaint(text: string): Query | undefined {
  try {
    return parseQuery(text);
  } catch (error) {
    if (!(error instanceof QueryMistake)) throw error;
    const { start, end } = error.span;
    note(`wrong query at column ${start + 1}: ${error.message}`);
    process.stderr.write(
      `  ${printable(text).replace(/\s/g, ' ')}\n  ${' '.repeat(start)}${'^'.repeat(end - start)}\n`,
    );
    process.exitCode = EXIT_UNUSABLE;
    return undefined;
  }
}

async function filter(text: string, paths: string[], flags: FilterFlags, command: Command): Promise<void> {
  const unknown = OPTION_AS_QUERY.test(text)
    ? text
    : paths.find((path) => OPTION_AS_PATH.test(path) && !existsSync(path));
  if (unknown) command.error(`unknown option '${unknown}'; \`infralog filter --help\` lists the options and terms`);
  const query = queryOrComplaint(text);
  if (!query) return;
  const { settings, files } = readConfig(flags, paths);
  // Standard output holds only records.
  if (files.length > 0) note(loadedText(files));
  const reading = new ReadingReport(paths);
  const output: SearchOutput = {
    textOf: (hit, path, isAlone) => recordText(hit, path, isAlone, flags),
    write: printAll,
    onNote: (path, text) => note(`${shownName(path)}: ${text}`),
    onGap: reading.options.onReading,
  };
  const { counts, omitted, hasRead, hasMatch } = await searchPaths(paths, { ...flags, query, settings }, output);
  await printAll(counts.map((count) => (flags.format === 'json' ? `${jsonOf(count)}\n` : countText(count, counts))));
  if (omitted > 0)
    note(`--limit leaves out ${plural(omitted, flags.countBy === undefined ? 'more record' : 'more value')}`);
  reading.end(hasRead);
  if (!hasMatch) process.exitCode ||= 1;
}

// ESC[1;31m
const COLOUR = /(?<colour>\x1b\[[\d;]{0,40}m)/;

/** A colour code stays for a file or a pipe. No other control is passed on, since a pipe may end in a terminal. */
function harmless(text: string): string {
  if (!text.includes('\x1b')) return printable(text);
  const colour = (code: string): string => (process.stdout.isTTY ? '' : code);
  return text
    .split(COLOUR)
    .map((part, at) => (at % 2 === 0 ? printable(part) : colour(part)))
    .join('');
}

/** As grep does it: with the path where there are several logs, and otherwise with `--` for a gap in the context. */
function recordText(hit: Hit, path: string, isAlone: boolean, { format, context }: FilterFlags): string {
  if (format === 'json') return `${jsonOf(recordJson(hit, path))}\n`;
  const prefix = isAlone ? '' : `${shownName(path)}: `;
  const gap = isAlone && context && hit.followsGap ? '--\n' : '';
  return `${gap}${prefix}${harmless(hit.entry.texts.join(`\n${prefix}`))}\n`;
}

function countText({ value, count }: Count, [highest]: readonly Count[]): string {
  return `${String(count).padStart(String(highest?.count).length)}  ${abridge(value ?? '(none)')}\n`;
}
