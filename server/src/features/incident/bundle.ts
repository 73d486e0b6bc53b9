import type { Analysis } from '../../analysis/analysis';
import { DOMAINS } from '../../domains/registry';
import { type Incident, isAlarm, type NamedDigest, withEffects } from '../../incident/cause';
import { History, type PlacedLog } from '../../incident/history';
import type { BundleStatus } from '../../protocol/bundle';
import { comparisonSummary } from '../baseline/differences';
import { pathsWithNewMessages } from '../baseline/new-records';
import { verdictIn } from '../editor/status';
import type { Quotes } from '../report/quotes';
import { type Gap, sentenceOf } from './gaps';
import { type ShownIncident, shownIncidentOf } from './judgement';
import { summarise } from './summary';

export interface Unread {
  readonly path: string;
  readonly reason: string;
}

export interface BundleReading {
  readonly logs: readonly NamedDigest[];
  readonly readings: readonly { readonly path: string; readonly analysis: Analysis; readonly quotes?: Quotes }[];
  readonly gaps: readonly Gap[];
  readonly incident: Incident;
}

export type LogInBundle = PlacedLog & Pick<Analysis, 'jobs' | 'jidMentions'> & { readonly quotes: Quotes | undefined };

/** Folders and archives as one incident. It holds no text but its quotes: a log is read again when it is opened. */
export interface Bundle extends ShownIncident {
  readonly title: string;
  /** Of its summary. */
  readonly uri: string;
  /** By path. */
  readonly logs: ReadonlyMap<string, LogInBundle>;
  readonly gaps: readonly Unread[];
  /** A path, or a text that names some, without the folder that the bundle lies in. */
  shorten(text: string): string;
}

export function bundleOf(read: BundleReading, names: Pick<Bundle, 'title' | 'uri' | 'shorten' | 'uriOf'>): Bundle {
  const recognised = read.logs.filter(({ digest }) => digest.recognised);
  const analyses = new Map(read.readings.map(({ path, analysis, quotes }) => [path, { ...analysis, quotes }]));
  const logs = new History(recognised, DOMAINS).logs.map((log): [string, LogInBundle] => {
    const { jobs = [], jidMentions = [], quotes } = analyses.get(log.path) ?? {};
    return [log.path, { ...log, jobs, jidMentions, quotes }];
  });
  const incident = { ...read.incident, verdict: names.shorten(read.incident.verdict) };
  const shown = shownIncidentOf(recognised, incident, names.uriOf);
  const gaps = read.gaps.map((gap) => ({ path: gap.path, reason: sentenceOf(gap) }));
  return { ...shown, ...names, isBundle: true, logs: new Map(logs), gaps };
}

/** The logs that tell of the first cause or of its effects, in the order of those; then the others. */
export function involvedFirst({ incident, logs }: Bundle): { log: LogInBundle; isInvolved: boolean }[] {
  const causes = incident.causes.slice(0, 1).flatMap(withEffects).filter(isAlarm);
  const involved = new Set(causes.flatMap(({ problems }) => problems.map(({ path }) => path)));
  return [...new Set([...involved, ...logs.keys()])].flatMap((path) => {
    const log = logs.get(path);
    return log ? { log, isInvolved: involved.has(path) } : [];
  });
}

export function bundleStatus(bundle: Bundle): BundleStatus {
  const logs = involvedFirst(bundle).map(({ log: { path, origin }, isInvolved }) => ({
    uri: bundle.uriOf(path),
    name: bundle.shorten(path),
    program: origin.program,
    isInvolved,
  }));
  const { comparison: compared, causes } = bundle.incident;
  const comparison = compared && {
    summary: bundle.shorten(comparisonSummary(compared, causes)),
    urisWithNews: pathsWithNewMessages(compared).map(bundle.uriOf),
  };
  return { ...verdictIn(bundle), title: bundle.title, logs, comparison };
}

export function bundleSummary({ title, logs, incident, shorten }: Bundle): string {
  return shorten(summarise({ title, logs: [...logs.values()], incident }));
}
