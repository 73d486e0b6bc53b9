import { digestOf } from '../analysis/analysis';
import { abridge, plural, printable } from '../core/text/phrases';
import type { NamedAnalysis } from '../features/incident/summary';
import { compareIncident } from '../incident/baseline/compare';
import type { Incident, NamedDigest } from '../incident/cause';
import { judgeIncident } from '../incident/incident';
import { type Gap, type PathOptions, type Reading, readPaths } from './read-paths';

/** All that some paths hold. A `LogFile` opens any path that is named here. */
export interface ReadIncident {
  readonly logs: readonly NamedDigest[];
  /** Of the same logs. Their lists are empty unless `keep` is `lists`. */
  readonly analyses: readonly NamedAnalysis[];
  readonly gaps: readonly Gap[];
  /** Its verdict tells of the gaps. */
  readonly incident: Incident;
}

/** The gap that a reading tells of, with a whole sentence for its reason. */
export function gapOf(reading: Reading): Gap | undefined {
  if (reading.kind === 'damage') return { path: reading.path, reason: reading.reason };
  return reading.kind === 'refusal'
    ? { path: reading.path, reason: `It cannot be read: ${reading.reason}.` }
    : undefined;
}

/** What was not read may hold the cause, so no verdict is given without a word of it. */
export function withGaps(incident: Incident, gaps: readonly Gap[]): Incident {
  const [first] = gaps.map(({ path }) => path).sort();
  if (first === undefined) return incident;
  const others = gaps.length > 1 ? ` and ${plural(gaps.length - 1, 'other file')}` : '';
  const name = first === '-' ? 'standard input' : abridge(printable(first).replaceAll('\n', ' '), 200);
  return { ...incident, verdict: `${incident.verdict} This is incomplete: ${name}${others} could not be read whole.` };
}

async function readLogs(paths: readonly string[], options: PathOptions): Promise<Omit<ReadIncident, 'incident'>> {
  const analyses: NamedAnalysis[] = [];
  const gaps: Gap[] = [];
  for await (const reading of readPaths(paths, options)) {
    if (reading.kind === 'log') analyses.push({ name: reading.path, analysis: reading.analysis });
    const gap = gapOf(reading);
    if (gap) gaps.push(gap);
  }
  const logs = analyses.map(({ name, analysis }) => ({ path: name, digest: digestOf(analysis) }));
  return { logs, analyses, gaps };
}

/** Rejects only on abort. */
export async function readIncident(paths: readonly string[], options: PathOptions): Promise<ReadIncident> {
  const read = await readLogs(paths, options);
  return { ...read, incident: withGaps(judgeIncident(read.logs), read.gaps) };
}

/** The same beside the logs of a run that worked. What could not be read of those is among the gaps. */
export async function readComparison(
  paths: readonly string[],
  goodPaths: readonly string[],
  options: PathOptions,
): Promise<ReadIncident> {
  const [good, read] = await Promise.all([
    readLogs(goodPaths, { ...options, keep: 'problems', profiles: true, isAside: true, onProgress: undefined }),
    readLogs(paths, { ...options, profiles: true }),
  ]);
  const incident = withGaps(compareIncident(read.logs, good.logs), read.gaps);
  return { ...read, gaps: [...read.gaps, ...good.gaps], incident };
}
