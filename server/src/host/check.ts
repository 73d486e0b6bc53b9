// What `infralog check` does, for every front end: read some paths, and judge them as one incident.

import { digestOf } from '../analysis/analysis';
import type { Period } from '../core/records/period';
import { exposuresIn } from '../features/incident/account';
import { type Gap, withGaps } from '../features/incident/gaps';
import { overviewOf } from '../features/overview/overview';
import { compareIncident } from '../incident/baseline/compare';
import type { Incident, NamedDigest } from '../incident/cause';
import { judgeIncident } from '../incident/incident';
import { SEVERITIES, type Severity } from '../problems/problem';
import { DEFAULT_SETTINGS, type Settings } from '../problems/settings';
import type { Overview } from '../protocol/overview';
import { type PathOptions, type Reading, readPaths } from './read-paths';

export interface CheckOptions extends Omit<PathOptions, 'isAside'> {
  /** The logs of a run that worked, to compare with. */
  readonly baseline?: readonly string[] | undefined;
  /** Each as it comes, but of the baseline only the gaps. A log's lists are not kept after it. */
  onReading?(reading: Reading): void;
}

export interface Check {
  /** A `LogFile` opens any path that is named here. */
  readonly logs: readonly NamedDigest[];
  /** The baseline's too. */
  readonly gaps: readonly Gap[];
  /** With a gap, it is `failing` or `unknown`. */
  readonly incident: Incident;
}

export function withPeriod(settings: Settings | undefined, { since, until }: Period): Settings | undefined {
  return since || until ? { ...(settings ?? DEFAULT_SETTINGS), period: { since, until } } : settings;
}

async function readDigests(
  paths: readonly string[],
  options: PathOptions,
  { onReading, profiles: isForOverview }: Pick<CheckOptions, 'onReading' | 'profiles'>,
): Promise<Omit<Check, 'incident'>> {
  const logs: NamedDigest[] = [];
  const gaps: Gap[] = [];
  for await (const reading of readPaths(paths, options)) {
    const isNoLog = reading.kind === 'log' && !reading.isNamed && !reading.analysis.recognised;
    if (isNoLog && !isForOverview) continue;
    if (reading.kind === 'log') logs.push({ path: reading.path, digest: digestOf(reading.analysis) });
    else if (reading.kind !== 'note') gaps.push(reading);
    if (!isNoLog) onReading?.(reading);
  }
  return { logs, gaps };
}

/** Rejects only on abort. */
export async function checkPaths(
  paths: readonly string[],
  { baseline, onReading, ...options }: CheckOptions,
): Promise<Check> {
  const aside: PathOptions = {
    ...options,
    keep: 'problems',
    profiles: true,
    isAside: true,
    onProgress: undefined,
    settings: options.settings && { ...options.settings, period: undefined },
  };
  const [good, read] = await Promise.all([
    baseline && readDigests(baseline, aside, {}),
    readDigests(
      paths,
      { ...options, profiles: options.profiles || baseline !== undefined },
      { onReading, profiles: options.profiles },
    ),
  ]);
  for (const gap of good?.gaps ?? []) onReading?.(gap);
  const isTimed = ({ digest }: NamedDigest): boolean => digest.runs.some(({ toMs }) => toMs !== null);
  const missesPeriod = options.settings?.period && read.logs.length > 0 && !read.logs.some(isTimed);
  const empty: Gap[] = missesPeriod
    ? [{ kind: 'no-log', path: paths[0] ?? '', reason: 'No record has a time in that period.' }]
    : [];
  for (const gap of empty) onReading?.(gap);
  const gaps = [...read.gaps, ...empty, ...(good?.gaps ?? [])];
  const incident = good
    ? compareIncident(read.logs, good.logs)
    : judgeIncident(read.logs, { domains: options.domains });
  return { logs: read.logs, gaps, incident: withGaps(incident, gaps) };
}

/** Both from a single read. `limit` is the most rows of a section, and may be `Infinity`. */
export async function checkWithOverview(
  paths: readonly string[],
  { limit, ...options }: CheckOptions & { readonly limit?: number | undefined },
): Promise<Check & { readonly overview: Overview }> {
  const check = await checkPaths(paths, { ...options, profiles: true });
  const logs = check.logs.filter(({ path, digest }) => digest.recognised || paths.includes(path));
  return { ...check, logs, overview: overviewOf(check.logs, check.incident, limit) };
}

/** A check has `passed` only if it checked something and read everything. */
export function outcomeOf(
  { logs, gaps, incident }: Check,
  failOn: Severity | 'never',
): 'passed' | 'failed' | 'incomplete' {
  const failing = failOn === 'never' ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(failOn) + 1);
  const rows = [...incident.causes, ...exposuresIn(logs).map(({ problem }) => problem)];
  if (rows.some(({ severity }) => failing.includes(severity))) return 'failed';
  return gaps.length > 0 || incident.state === 'unknown' ? 'incomplete' : 'passed';
}
