import { type Command, Option } from 'commander';
import type { Period } from '../core/records/period';
import { abridge, formatNumber, listOf } from '../core/text/phrases';
import { countContents } from '../features/incident/account';
import { DEFAULT_LIMIT } from '../features/overview/overview';
import { periodText, type Table, tablesOf } from '../features/overview/tables';
import { checkWithOverview, withPeriod } from '../host/check';
import type { ConfigOptions } from '../protocol/library';
import { addConfigOptions, addPeriodOptions, formatOption, readConfig, readLimit } from './options';
import { EXIT_UNUSABLE, jsonOf, loadedText, print, printAll, shownName, table } from './output';
import { ReadingReport } from './reading';

interface OverviewFlags extends ConfigOptions, Period {
  readonly format: 'text' | 'json';
  readonly limit: number;
  readonly all?: boolean;
}

/** So that one long name does not push the columns after it off the screen. */
const CELL_CHARACTERS = 70;

export function addOverviewCommand(program: Command): void {
  const command = program
    .command('overview')
    .description('say what runs, what changed, and what messages, requests and states the logs are made of')
    .argument('<path...>', 'logs, folders or archives; - for standard input')
    .addOption(formatOption(['text', 'json'], 'how to print it'))
    .option('--limit <n>', 'the most rows of a section, and the most names in a row', readLimit, DEFAULT_LIMIT)
    .addOption(new Option('--all', 'list every row and every name').conflicts('limit'));
  addConfigOptions(addPeriodOptions(command)).action(overview);
}

function* tableText({ name, title, columns, rows, omitted }: Table): Iterable<string> {
  yield `\n${title}\n`;
  const texts = rows.map(({ cells, path, line }) => [
    ...cells.map(({ text }, at) => (at < cells.length - 1 ? abridge(text, CELL_CHARACTERS) : text)),
    ...(name === 'changes' && path ? [`${shownName(path)}:${line}`] : []),
  ]);
  const lines = [columns.map((heading) => heading.toUpperCase()), ...texts];
  yield* table(lines.map((cells) => ['', ...cells]));
  if (omitted > 0) yield `  and ${formatNumber(omitted)} more; --all lists them\n`;
}

async function overview(paths: string[], flags: OverviewFlags): Promise<void> {
  const { format, limit, all } = flags;
  const { settings, files } = readConfig(flags, paths);
  const reading = new ReadingReport(paths);
  const { logs, gaps, overview } = await checkWithOverview(paths, {
    ...reading.options,
    settings: withPeriod(settings, flags),
    keep: 'problems',
    limit: all ? Infinity : limit,
  });
  reading.end();
  if (gaps.length > 0) process.exitCode = EXIT_UNUSABLE;
  if (!logs.some(({ digest }) => digest.recognised)) return;
  if (format === 'json')
    return print(`${jsonOf({ ...overview, ...(files.length > 0 && { configuration: { files } }) })}\n`);
  const opening = [
    `${listOf(paths.map(shownName))}: ${countContents(logs)}.`,
    periodText(overview),
    ...overview.notes,
    loadedText(files),
  ];
  await printAll([
    `${opening.filter(Boolean).join(' ')}\n`,
    ...tablesOf(overview).flatMap((own) => [...tableText(own)]),
  ]);
}
