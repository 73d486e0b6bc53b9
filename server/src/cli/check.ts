import { buffer } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import type { Period } from '../core/records/period';
import { listOf, plural } from '../core/text/phrases';
import { summarise } from '../features/incident/summary';
import { type Check, checkPaths, outcomeOf, withPeriod } from '../host/check';
import { evidenceOf } from '../host/evidence';
import { readPaths } from '../host/read-paths';
import { givenInput } from '../host/stored';
import type { LogReading } from '../host/threads/task';
import { fileJson, filesJson, verdictJson } from '../library/json';
import { SEVERITIES, type Severity } from '../problems/problem';
import type { ConfigOptions, FileJson } from '../protocol/library';
import { htmlReport } from './html-report';
import { addConfigOptions, addPeriodOptions, collect, formatOption, readConfig, readLimit } from './options';
import { EXIT_UNUSABLE, jsonLines, note, outliveReader, print, printAll, shownName } from './output';
import { ReadingReport } from './reading';
import { sarifReport } from './sarif-report';
import { textReport } from './text-report';

const FORMATS = ['text', 'json', 'markdown', 'html', 'sarif'] as const;

interface CheckFlags extends ConfigOptions, Period {
  readonly format: (typeof FORMATS)[number];
  readonly failOn: Severity | 'never';
  readonly allowIncomplete?: boolean;
  readonly all?: boolean;
  readonly explain?: boolean;
  readonly show?: string;
  readonly limit?: number;
  readonly files: boolean;
  readonly baseline?: readonly string[];
}

export function addCheckCommands(program: Command): void {
  const checking = program
    .command('check')
    .description('say what is wrong, what that broke in turn, and what can be ignored')
    .argument('<path...>', 'logs, folders or archives; - for standard input')
    .addOption(formatOption(FORMATS, 'markdown is a summary for a ticket, html the full report, and sarif is for CI'))
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 with a problem this severe')
        .choices([...SEVERITIES, 'never'])
        .default('error'),
    )
    .option('--allow-incomplete', 'do not exit 2 for input that is empty, unrecognised or only partly read')
    .option('--all', 'also list what is over or routine, and every effect')
    .option('--explain', 'say why each row has its standing, severity and rank; implies --all')
    .addOption(
      new Option('--show <id>', 'print one cause with its effects, and its evidence in context').conflicts('format'),
    )
    .option('--limit <n>', 'list only the first causes, in text and JSON; with --show, quote n places', readLimit)
    .option('--no-files', 'leave the details of each file out of the JSON')
    .option('--baseline <good>', 'compare with the logs of a run that worked; may be repeated', collect);
  addConfigOptions(addPeriodOptions(checking)).action(async (paths: string[], flags: CheckFlags, command: Command) => {
    // --show reads its evidence again, which a pipe does not allow.
    if (flags.show === undefined || !paths.includes('-')) return check(paths, flags, command);
    return givenInput.run(await buffer(process.stdin), check, paths, flags, command);
  });
  addConfigOptions(program.command('inspect'))
    .description("print a log's problems, requests, bodies and jobs as JSON")
    .argument('<path...>', 'logs, each analysed on its own; folders or archives of them; - for standard input')
    .action(inspect);
}

async function inspect(paths: string[], flags: ConfigOptions): Promise<void> {
  const { settings, files: configFiles } = readConfig(flags, paths);
  const reading = new ReadingReport(paths);
  const files: FileJson[] = [];
  for await (const read of readPaths(paths, { ...reading.options, settings, keep: 'lists' })) {
    reading.add(read);
    if (read.kind === 'log') files.push(fileJson(read));
  }
  reading.end();
  if (files.length > 0 || process.exitCode !== EXIT_UNUSABLE) await printJson(filesJson(files, configFiles));
}

async function printJson(report: object): Promise<void> {
  await printAll(jsonLines(report));
  await print('\n');
}

async function check(paths: string[], flags: CheckFlags, command: Command): Promise<void> {
  const { format, failOn, allowIncomplete, explain = false, all = explain, baseline, show, limit } = flags;
  if (baseline?.includes('-') && paths.includes('-'))
    command.error('standard input cannot be both the baseline and a log');
  if (limit !== undefined && format !== 'text' && format !== 'json')
    command.error(`--limit does not go with ${format}`);
  outliveReader();
  const named = [...paths, ...(baseline ?? [])];
  const { settings, files: configFiles } = readConfig(flags, named);
  const [isPage, hasFiles] = [format === 'html', format === 'json' && flags.files];
  const readings: LogReading[] = [];
  const files: FileJson[] = [];
  const reading = new ReadingReport(paths);
  const result = await checkPaths(paths, {
    ...reading.options,
    settings: withPeriod(settings, flags),
    keep: isPage ? 'lines' : hasFiles ? 'lists' : 'problems',
    profiles: isPage,
    baseline,
    onReading(read) {
      reading.add(read);
      if (read.kind === 'log' && isPage) readings.push(read);
      if (read.kind === 'log' && hasFiles) files.push(fileJson(read));
    },
  });
  reading.end();
  const { logs, gaps, incident } = result;
  if (incident.comparison?.sharedSources === 0) for (const text of incident.comparison.notes) note(text);

  const isWrongCall = gaps.some(({ kind, path }) => kind === 'refusal' && named.includes(path));
  const exitCodes = { passed: 0, failed: 1, incomplete: allowIncomplete ? 0 : EXIT_UNUSABLE };
  process.exitCode = isWrongCall ? EXIT_UNUSABLE : exitCodes[outcomeOf(result, failOn)];

  const account = { title: listOf(paths.map(shownName)), logs, incident };
  if (format === 'sarif') await print(sarifReport(account, { all, gaps }));
  // A call that failed altogether has only its one line of error.
  else if (isWrongCall && logs.length === 0) return;
  else if (show !== undefined) await printEvidence(result, show, limit, command);
  else if (format === 'json') await printJson({ ...filesJson(files, configFiles), ...verdictJson(result, flags) });
  else if (isPage) await print(htmlReport(account.title, { ...result, readings }));
  else if (format === 'markdown') await print(summarise(account, all));
  else await printAll(textReport(account, { all, explain, limit, configFiles }));
}

async function printEvidence(result: Check, id: string, limit: number | undefined, command: Command): Promise<void> {
  const { lines, omitted } =
    (await evidenceOf(result, id, limit)) ??
    command.error(`no cause has the id ${id}; \`check --all\` on the same paths lists them`);
  const more = omitted > 0 ? ['', `--limit leaves out ${plural(omitted, 'more place')}.`] : [];
  await printAll([...lines, ...more].map((line) => `${line}\n`));
}
