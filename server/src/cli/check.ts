import { type Command, Option } from 'commander';
import { digestOf } from '../analysis/analysis';
import { listOf } from '../core/text/phrases';
import { exposuresIn } from '../features/incident/account';
import { summarise } from '../features/incident/summary';
import { withGaps } from '../host/read-incident';
import type { Gap } from '../host/read-paths';
import { compareIncident } from '../incident/baseline/compare';
import type { NamedDigest } from '../incident/cause';
import { judgeIncident } from '../incident/incident';
import { SEVERITIES, type Severity } from '../problems/problem';
import { configOption, readConfig } from './config-file';
import { JsonReport } from './json-report';
import { EXIT_UNUSABLE, note, outliveReader, print, printAll, shownName } from './output';
import { type AnalyseOptions, analyseAll } from './read-log';
import { sarifReport } from './sarif-report';
import { textReport } from './text-report';

interface CheckOptions {
  readonly format: 'text' | 'json' | 'markdown' | 'sarif';
  readonly failOn: Severity | 'never';
  readonly config?: string;
  readonly all?: boolean;
  readonly baseline?: readonly string[];
}

export function addCheckCommands(program: Command): void {
  program
    .command('check')
    .description('say what is wrong, what that broke in turn, and what can be ignored')
    .argument('<path...>', 'logs, folders or archives; - for standard input')
    .addOption(
      new Option('--format <format>', 'markdown is a short account for a ticket, and sarif is for CI')
        .choices(['text', 'json', 'markdown', 'sarif'])
        .default('text'),
    )
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 with a problem this severe')
        .choices([...SEVERITIES, 'never'])
        .default('error'),
    )
    .option('--all', 'also list what is over or routine, and every effect')
    .option(
      '--baseline <good>',
      'compare with the logs of a run that worked; may be repeated',
      (path: string, paths: string[] = []) => [...paths, path],
    )
    .addOption(configOption())
    .action(check);
  program
    .command('inspect')
    .description("print a log's problems, requests, bodies and jobs as JSON")
    .argument('<path...>', 'logs, each analysed on its own; folders or archives of them; - for standard input')
    .addOption(configOption())
    .action(inspect);
}

/** Reads the logs, and gives each to the report if there is one. */
async function digestsOf(
  paths: readonly string[],
  options: Omit<AnalyseOptions, 'keep' | 'onGap'>,
  report?: JsonReport,
): Promise<{ logs: NamedDigest[]; gaps: Gap[] }> {
  const logs: NamedDigest[] = [];
  const gaps: Gap[] = [];
  const keep = report ? 'lists' : 'problems';
  for await (const log of analyseAll(paths, { ...options, keep, onGap: (gap) => gaps.push(gap) })) {
    await report?.add(log);
    logs.push({ path: log.name, digest: digestOf(log.analysis) });
  }
  return { logs, gaps };
}

async function inspect(paths: string[], { config }: Pick<CheckOptions, 'config'>): Promise<void> {
  const report = new JsonReport();
  await digestsOf(paths, { settings: readConfig(config), tellsNotes: true }, report);
  await report.end(undefined);
}

async function check(
  paths: string[],
  { format, failOn, config, all = false, baseline }: CheckOptions,
  command: Command,
): Promise<void> {
  if (baseline?.includes('-') && paths.includes('-'))
    command.error('standard input cannot be both the baseline and a log');
  outliveReader();
  const report = format === 'json' ? new JsonReport() : undefined;
  const settings = readConfig(config);
  const [good, { logs, gaps }] = await Promise.all([
    baseline && digestsOf(baseline, { settings, profiles: true, isAside: true }),
    digestsOf(paths, { settings, profiles: baseline !== undefined, tellsNotes: true }, report),
  ]);
  const incident = withGaps(good ? compareIncident(logs, good.logs) : judgeIncident(logs), gaps);
  if (incident.comparison?.sharedSources === 0) for (const text of incident.comparison.notes) note(text);
  const failing = failOn === 'never' ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  const rows = [...incident.causes, ...exposuresIn(logs).map(({ problem }) => problem)];
  if (rows.some(({ severity }) => failing.includes(severity))) process.exitCode ||= 1;
  const account = { title: listOf(paths.map(shownName)), logs, incident };
  if (report) await report.end(incident, gaps);
  else if (format === 'sarif')
    await print(sarifReport(account, { all, gaps, isComplete: process.exitCode !== EXIT_UNUSABLE }));
  else if (format === 'markdown' && logs.length > 0) await print(summarise(account, all));
  else if (incident.state !== 'unknown') await printAll(textReport(account, all));
}
