// No ID links a request, its response and their bodies. These weigh what evidence there is.
import { readApiPath } from '../../kubernetes/api-path';
import type { Body } from './body';
import { type Pair, type Request, type Response, targetOfPair } from './halves';
import type { Target } from './trace-line';

/** More than any difference in timing, so that it decides first. */
const IMPLAUSIBLE = 1e9;
const ANY_RESOURCE = /^(?:Table|PartialObjectMetadata|API|DeleteOptions|WatchEvent)/;

/** More requests than a client has in flight at once; older ones were never answered. */
export const CANDIDATES = 100;

export function best<T>(candidates: readonly T[], cost: (candidate: T) => number): T | undefined {
  if (candidates.length < 2) return candidates[0];
  let winner: T | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const price = cost(candidate);
    if (price < least) [winner, least] = [candidate, price];
  }
  return winner;
}

function canAnswer({ method, url }: Target, status: number | null): boolean {
  if (status === 201) return method !== 'GET' && method !== 'DELETE';
  if (status === 409 || status === 422) return method !== 'GET';
  return !(status === 200 && method === 'POST' && !url.includes('?'));
}

/** How badly a response fits a request. Its duration is cut to whole milliseconds, so the true one starts just before. */
export function misfit(request: Request, response: Response): number {
  const ended = response.evidence.time?.ms;
  const slack = ended === undefined || !request.time ? 0 : ended - (response.ms ?? 0) - request.time.ms;
  const timing = slack < -0.01 ? IMPLAUSIBLE / 2 - slack : slack;
  const context = request.context === response.context ? 0 : IMPLAUSIBLE;
  return timing + context + (canAnswer(request, response.status) ? 0 : IMPLAUSIBLE);
}

/** Whether a body is of what a URL addresses; undefined where it does not tell. */
export function bodyFits(body: Body, target: Target | null): boolean | undefined {
  if (!target || !body.kind || ANY_RESOURCE.test(body.kind)) return undefined;
  const { resource, subresource, name, streams } = readApiPath(target.url);
  if (body.status) {
    const named = /(?<resource>[a-z]+)(?:\.[a-z0-9.]+)? "(?<name>[^"]+)"(?::| not found| already)/.exec(
      body.status.message?.slice(0, 500) ?? '',
    )?.groups;
    return named && named.resource === resource && (name ?? named.name) === named.name;
  }
  // Policy and policies, Ingress and ingresses
  const stem = body.kind.replace(/List$/, '').toLowerCase().slice(0, -1);
  const isOfKind = (word: string | null): boolean => word?.startsWith(stem) === true && word.length <= stem.length + 3;
  if (isOfKind(subresource)) return true;
  const lists = target.method === 'GET' && name === null;
  return (
    isOfKind(resource) &&
    !streams &&
    body.kind.endsWith('List') === lists &&
    (name ?? body.name) === (body.name ?? name)
  );
}

const weigh = (fits: boolean | undefined, weight: number): number => (fits === undefined ? 0 : fits ? -weight : weight);

/** How badly a response body fits a response that has none yet. */
export function bodyMisfit(body: Body, pair: Pair): number {
  const { status = null, contentLength = null } = pair.response ?? {};
  const failed = status !== null && status >= 400;
  const code = body.status?.code;
  const statusFits = code && code >= 400 ? code === status : failed && body.kind && !body.status ? false : undefined;
  const sizeFits = contentLength === null || body.size === null ? undefined : Math.abs(contentLength - body.size) <= 1;
  return weigh(statusFits, 8) + weigh(sizeFits, 4) + weigh(bodyFits(body, targetOfPair(pair)), pair.guessed ? 1 : 6);
}

/**
 * A guess that the response's body has shown to be wrong: trades its request for one that the body fits, from among
 * the requests still open and those that were guessed too.
 */
export function correctGuess(pair: Pair, open: Request[], answered: readonly Pair[]): void {
  const { request, response } = pair;
  const body = response?.body;
  if (!pair.guessed || !request || !response || !body || bodyFits(body, request) !== false) return;
  const suits = (other: Request | null): other is Request =>
    other !== null && other.line < response.evidence.mark.line && bodyFits(body, other) === true;
  const holders = answered.filter(
    (other) =>
      other !== pair &&
      other.guessed &&
      request.line < (other.response?.evidence.mark.line ?? 0) &&
      !(other.response?.body && bodyFits(other.response.body, other.request)),
  );
  const better = best([...open.slice(-CANDIDATES), ...holders.map((holder) => holder.request)].filter(suits), (other) =>
    misfit(other, response),
  );
  if (!better) return;
  pair.request = better;
  request.doubted = true;
  const holder = holders.find((other) => other.request === better);
  if (holder) holder.request = request;
  else open[open.indexOf(better)] = request;
}
