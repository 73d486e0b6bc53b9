// No ID links a request, its response and their bodies. These weigh what evidence there is.
import type { Moment } from '../../../core/records/record';
import { byLine } from '../../../core/state/sorted';
import type { LineSpan } from '../../../core/text/position';
import type { Evidence } from '../../../core/trackers/evidence';
import { readApiPath } from '../../kubernetes/api-path';
import type { Body, Exchange, Explanation, Timing } from './exchange';
import type { Target } from './trace-line';

/** The lines of one half of an exchange, as runs. */
export interface Half {
  readonly spans: { line: number; endLine: number }[];
  body: Body | null;
  /** The pairs that a structured logger adds to every record of one caller: `logger`, `pod`. */
  readonly context: string;
}

export interface Request extends Half, Target {
  readonly line: number;
  readonly time: Moment | null;
  readonly throttledMs: number | null;
  /** It was open while a response was given to another by guess, so whatever it gets is a guess too. */
  doubted: boolean;
  dialFailure: Explanation | null;
}

export interface Response extends Half {
  readonly target: Target | null;
  readonly status: number | null;
  readonly statusText: string | null;
  readonly ms: number | null;
  readonly evidence: Evidence;
  contentLength: number | null;
  server: string | null;
  /** The API server gives every response an `Audit-Id`. */
  audited: boolean;
  mainPhase: Timing | null;
}

/** An exchange that later lines may still add to, or pair anew. */
export interface Pair {
  readonly side: Exchange['side'];
  readonly source: string;
  readonly pid: number | null;
  readonly client?: string | null;
  request: Request | null;
  readonly response: Response | null;
  readonly guessed: boolean;
  cause: Explanation | null;
}

export function addSpan(spans: Half['spans'], { line, endLine }: LineSpan): void {
  const last = spans.at(-1);
  if (last && line >= last.line && line <= last.endLine + 1) last.endLine = Math.max(last.endLine, endLine);
  else spans.push({ line, endLine });
}

export function targetOfPair({ request, response }: Pair): Target | null {
  return request ?? response?.target ?? null;
}

export function toExchange(pair: Pair): Exchange {
  const { side, source, pid, request, response, guessed, cause } = pair;
  const spans: Half['spans'] = [];
  for (const span of [...(request?.spans ?? []), ...(response?.spans ?? [])].sort(byLine)) addSpan(spans, span);
  const target = targetOfPair(pair);
  return {
    side,
    line: request?.line ?? response?.evidence.mark.line ?? 0,
    responseLine: response?.evidence.mark.line ?? null,
    method: target?.method ?? null,
    url: target?.url ?? null,
    status: response?.status ?? null,
    statusText: response?.statusText ?? null,
    time: request?.time ?? response?.evidence.time ?? null,
    ms: response?.ms ?? null,
    mainPhase: response?.mainPhase ?? null,
    proxy: response && !response.audited && !response.body?.status ? response.server : null,
    guessed,
    source,
    pid,
    client: pair.client ?? null,
    audit: null,
    // A grown array keeps room for sixteen more, and there may be millions of these.
    spans: spans.slice(),
    requestBody: request?.body ?? null,
    responseBody: response?.body ?? null,
    throttledMs: request?.throttledMs ?? null,
    cause: cause ?? request?.dialFailure ?? null,
  };
}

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

/** Whether a body is the object that a URL addresses; undefined if that is unknown. */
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
