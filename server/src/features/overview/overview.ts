import { groupBy } from '../../core/state/lists';
import type { Incident, NamedDigest } from '../../incident/cause';
import type { PlacedLog } from '../../incident/history';
import type { Requests } from '../../problems/profile/profile';
import type { Overview, RequestFigures } from '../../protocol/overview';
import { termText } from '../../protocol/query-text';
import { quoteBriefly } from '../../secrets/quote';
import { fleetOf } from './fleet';
import { changesOf, inventoryOf } from './inventory';
import { patternsOf } from './patterns';
import { placeOf, Scope, sumOf } from './scope';

/** The most rows of a list, and the most names in a row, unless another limit is asked for. */
export const DEFAULT_LIMIT = 20;

const TOO_VARIED = 'A log has too many different messages or states to count them all.';
const TOO_MANY_CHANGES = 'A log has too many changes to keep its earliest; --until shows those.';

/** The logs need their profiles, and `incident` is the judgement of the same logs. */
export function overviewOf(logs: readonly NamedDigest[], incident: Incident, limit: number = DEFAULT_LIMIT): Overview {
  const scope = new Scope(logs, incident, limit);
  const { places, ...fleet } = fleetOf(scope);
  return {
    version: 1,
    inventory: inventoryOf(scope, places),
    changes: changesOf(scope),
    ...patternsOf(scope),
    ...requestsOf(scope),
    ...fleet,
    omitted: scope.omitted,
    notes: [
      ...(logs.some(({ digest }) => digest.profile?.isWhole === false) ? [TOO_VARIED] : []),
      ...(logs.some(({ digest }) => digest.changes?.isWhole === false) ? [TOO_MANY_CHANGES] : []),
    ],
  };
}

// Requests by verb and resource, and by client.

interface Placed extends Requests {
  readonly log: PlacedLog;
}

/** A client that does not trace its requests still logs those that it held back. */
const countOf = (kinds: readonly Placed[]): number => sumOf(kinds, ({ count, waits }) => Math.max(count, waits));

function percentileOf(ascending: readonly [ms: number, count: number][], share: number): number | null {
  let rank = Math.ceil(share * sumOf(ascending, ([, count]) => count));
  for (const [ms, count] of ascending) {
    rank -= count;
    if (rank <= 0) return ms;
  }
  return null;
}

function figuresOf(kinds: readonly Placed[]): RequestFigures {
  const durations = kinds.flatMap((kind) => [...kind.durations]).sort(([a], [b]) => a - b);
  const slowest = kinds.reduce((a, b) => ((b.maxMs ?? -1) > (a.maxMs ?? -1) ? b : a));
  const { maxMs } = slowest;
  // Rounding may have put a percentile above the maximum.
  const percentile = (share: number): number | null => maxMs && Math.min(maxMs, percentileOf(durations, share) ?? 0);
  return {
    count: countOf(kinds),
    errors: sumOf(kinds, ({ errors }) => errors),
    p50Ms: percentile(0.5),
    p95Ms: percentile(0.95),
    maxMs,
    throttledMs: Math.round(sumOf(kinds, ({ throttledMs }) => throttledMs)),
    ...placeOf(slowest.log, slowest),
  };
}

function requestsOf(scope: Scope): Pick<Overview, 'requests' | 'clients'> {
  const { history } = scope;
  const all = history.logs.flatMap((log) => (log.digest.profile?.requests ?? []).map((kind) => ({ ...kind, log })));
  const grouped = (keyOf: (kind: Placed) => string): [string, Placed[]][] =>
    [...groupBy(all, keyOf)].sort(([, a], [, b]) => countOf(b) - countOf(a));
  const byCall = grouped(({ verb, resource }) => `${verb} ${resource}`);
  const byClient = grouped(({ client, log, source }) => client ?? history.sourceOf(log, source).program);
  return {
    requests: scope.list('requests', byCall, ([key, kinds]) => {
      const call = quoteBriefly(key);
      const [verb = '', ...resource] = call.split(' ');
      return { verb, resource: resource.join(' '), ...figuresOf(kinds), query: termText('call', call) };
    }),
    clients: scope.list('clients', byClient, ([client, kinds]) => ({
      client: quoteBriefly(client),
      ...figuresOf(kinds),
    })),
  };
}
