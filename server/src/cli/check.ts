import { type Command, Option } from 'commander';
import { type NamedAnalysis, NOTHING_RECOGNISED, summarise } from '../features/incident/summary';
import { SEVERITIES, type Severity } from '../problems/problem';
import { configOption, readConfig } from './config-file';
import { printJsonReport } from './json-report';
import { note, print, printAll, shownName } from './output';
import { analyseAll } from './read-log';
import { textReport } from './text-report';

interface CheckOptions {
  readonly format: 'text' | 'json' | 'markdown';
  readonly failOn: Severity | 'never';
  readonly config?: string;
}

export function addCheckCommands(program: Command): void {
  program
    .command('check')
    .description('say what failed, how often, and whether it recovered')
    .argument('<path...>', 'logs, gzipped or not; folders of them; - for standard input')
    .addOption(
      new Option('--format <format>', 'markdown is a short account for a ticket')
        .choices(['text', 'json', 'markdown'])
        .default('text'),
    )
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 with a problem this severe')
        .choices([...SEVERITIES, 'never'])
        .default('error'),
    )
    .addOption(configOption())
    .action(check);
  program
    .command('inspect')
    .description("print a log's problems, requests, bodies and jobs as JSON")
    .argument('<path...>', 'logs, each analysed on its own; folders of them; - for standard input')
    .addOption(configOption())
    .action((paths: string[], { config }: Pick<CheckOptions, 'config'>) =>
      check(paths, { config, format: 'json', failOn: 'never' }),
    );
}

/** Notes and the exit code come as each log does, so that they hold even when the output's reader leaves early. */
async function* judged(
  logs: AsyncIterable<NamedAnalysis>,
  failOn: CheckOptions['failOn'],
): AsyncIterable<NamedAnalysis> {
  const failing = failOn === 'never' ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  for await (const log of logs) {
    const { recognised, notes, problems, lineCount } = log.analysis;
    const unrecognised = lineCount === 0 ? 'it is empty' : NOTHING_RECOGNISED;
    const told = recognised || notes.length > 0 ? notes : [unrecognised];
    for (const text of told) note(`${shownName(log.name)}: ${text}`);
    if (problems.some(({ severity }) => failing.includes(severity))) process.exitCode ||= 1;
    yield log;
  }
}

async function check(paths: string[], { format, failOn, config }: CheckOptions): Promise<void> {
  const settings = readConfig(config);
  const logs = judged(analyseAll(paths, { settings, keep: format === 'json' ? 'lists' : 'problems' }), failOn);
  if (format === 'json') return printJsonReport(logs);
  const explained = new Set<string>();
  let separator = '';
  for await (const log of logs) {
    if (format === 'markdown') await print(separator + summarise([{ ...log, name: shownName(log.name) }]));
    else if (log.analysis.recognised) await printAll(textReport(log, explained));
    separator = '\n';
  }
}
