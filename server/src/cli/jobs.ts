import { type Command, InvalidArgumentError } from 'commander';
import { jobRows, storyRows } from '../features/jobs/tables';
import { jobsJson } from '../library/json';
import { readJobs } from '../library/read';
import { formatOption } from './options';
import { jsonOf, note, print, printAll, shownName, table } from './output';
import { ReadingReport } from './reading';

interface JobsOptions {
  readonly jid?: string;
  readonly all?: boolean;
  readonly format: 'text' | 'json';
}

export function addJobsCommand(program: Command): void {
  program
    .command('jobs')
    .description('print the Salt jobs of several logs as one table, joined by jid')
    .argument('<path...>', 'master and minion logs, terminal output, or folders or archives of them')
    .option('--jid <jid>', "list one job's steps across the logs", parseJid)
    .option('--all', "also list saltutil.find_job polls and Salt's own schedules")
    .addOption(formatOption(['text', 'json'], 'json names every minion'))
    .action(jobs);
}

function parseJid(value: string): string {
  if (!/^\d{20}(?:_\d+)?$/.test(value)) throw new InvalidArgumentError('A jid has twenty digits.');
  return value;
}

function whatIsMissing(jid: string | undefined, unlisted: number): string {
  if (jid !== undefined) return `no job ${jid}`;
  return unlisted > 0 ? 'only routine jobs; --all lists them' : 'no Salt job; Salt logs jobs from level info';
}

async function jobs(paths: string[], { jid, all, format }: JobsOptions): Promise<void> {
  const reading = new ReadingReport(paths, false);
  const { jobs: found, unlisted, logs } = await readJobs(paths, { ...reading.options, jid, all });
  reading.end();
  if (format === 'json' && logs > 0) await print(`${jsonOf(jobsJson(found, jid))}\n`);
  if (found.length === 0) {
    if (logs > 0) note(`these logs hold ${whatIsMissing(jid, unlisted)}`);
    process.exitCode ||= 1;
    return;
  }
  if (format === 'json') return;
  await printAll(table(jobRows(found)));
  if (jid !== undefined) for (const job of found) await printAll(['\n', ...table(storyRows(job, shownName))]);
}
