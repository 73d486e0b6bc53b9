import { peekBody } from '../../../bodies/peek';
import { isAtLeast, type LogRecord } from '../../../core/records/record';
import { Recent } from '../../../core/state/recent';
import { detach } from '../../../core/text/detach';
import { LIMITS } from '../../../core/text/limits';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { Inventory } from '../../../core/trackers/inventory';
import type { Observer } from '../../../core/trackers/observer';
import type { Handling, Tracker, TrackerContext } from '../../../core/trackers/tracker';
import { keepEnds } from '../../../secrets/quote';
import { readApiPath } from '../../kubernetes/api-path';
import { type Announcement, announcementIn, bodyLines } from './body-text';
import { ClientProcess, responseOf } from './client-process';
import { type Body, type Exchange, hasFailed } from './exchange';
import { type Pair, type Request, targetOfPair, toExchange } from './pairing';
import { mayBeTraced, readTraceLine, type TraceLine, userAgentIn } from './trace-line';

declare module '../../../core/trackers/inventory' {
  interface Listed {
    exchanges: Exchange;
    bodies: Body;
  }
}

declare module '../../../core/trackers/observer' {
  interface Observations {
    /** `evidence` is the status line; null where there is no response, or none to judge. */
    readonly exchange: { readonly exchange: Exchange; readonly evidence: Evidence | null };
    /** One that exposes a secret. */
    readonly body: { readonly body: Body; readonly evidence: Evidence };
  }
}

/** How many later responses an exchange waits through for its body and its cause. */
const UNSETTLED = 96;
/** A caller reports a failure at once. */
const CAUSE_WITHIN_LINES = 300;

const TOO_MANY_OPEN = `More than ${LIMITS.openRequests} requests were open at once; the oldest count as unanswered.`;

// oc prints the transport's error bare:  error: EOF
const TOOL_CANNOT_CONNECT =
  /^(?:Unable to connect to the server|The connection to the server|error: (?:EOF$|(?:dial|read) tcp|x509: |tls: |net\/http: ))/;
const UPGRADE_REFUSED = /error upgrading connection|unable to upgrade connection/;

/** How a caller words each status, for where the log has no Status body to compare with. */
const WORDING: Readonly<Record<number, RegExp>> = {
  401: /Unauthorized|must be logged in|provide credentials/,
  403: /[Ff]orbidden/,
  404: /not found|could not find the requested/,
  409: /cannot be fulfilled|already exists|[Cc]onflict/,
  422: /is invalid/,
};
const ANY_WORDING = /^Error from server|the server (?:is|was|has|rejected)|Internal error|an error on the server/;

const TEXT_CHARACTERS = 2000;

function explainsTransport(text: string, pair: Pair): boolean {
  const url = targetOfPair(pair)?.url;
  return (
    (url !== undefined && (text.includes(`${url}: `) || text.includes(`${url}": `))) || TOOL_CANNOT_CONNECT.test(text)
  );
}

function echoesStatus(text: string, pair: Pair, status: number): boolean {
  const message = pair.response?.body?.status?.message;
  if (message && text.includes(message.slice(0, 200))) return true;
  const { name, resource, streams } = readApiPath(targetOfPair(pair)?.url ?? '');
  if (streams && UPGRADE_REFUSED.test(text)) return true;
  if (!(WORDING[status] ?? ANY_WORDING).test(text)) return false;
  const subject = name === null ? resource : `"${name}"`;
  return (
    subject === null ||
    text.replaceAll('\\"', '"').includes(subject) ||
    text.includes('could not find the requested') ||
    status === 401 ||
    status === 422 ||
    status >= 500
  );
}

/**
 * Ties a record to the failed exchange that it explains, the latest that fits. Returns true when it only repeats that
 * exchange's status, and so is not a problem of its own.
 */
function attachCause(record: LogRecord, unexplained: Pair[]): boolean {
  const complains = isAtLeast(record.level, 'warning');
  // Below warning level, only a record that quotes the URL explains anything.
  if (!complains && !record.head.includes('://')) return false;
  const candidates = unexplained.filter(
    (pair) =>
      pair.source === record.source &&
      (pair.response?.status === null || complains) &&
      (record.family !== 'klog' || pair.pid === record.pid),
  );
  if (candidates.length === 0) return false;
  const text = keepEnds(record.gist, TEXT_CHARACTERS);
  const pair = candidates.findLast((candidate) => {
    const status = candidate.response?.status ?? null;
    return status === null ? explainsTransport(text, candidate) : echoesStatus(text, candidate, status);
  });
  if (!pair) return false;
  unexplained.splice(unexplained.indexOf(pair), 1);
  pair.cause = { text: detach(text), level: record.level, ...evidenceIn(record) };
  return pair.response?.status !== null;
}

/** Requests, responses and bodies of every process in a log. */
export class ExchangeTracker implements Tracker {
  private readonly processes = new Recent<string, ClientProcess>(LIMITS.openSources);
  private current: ClientProcess | undefined = undefined;
  /** In order of response, across processes, so that rules hear of a failure before the success that ends it. */
  private readonly unsettled: { readonly pair: Pair; readonly process: ClientProcess }[] = [];
  private readonly unexplained: Pair[] = [];

  constructor(
    private readonly observer: Observer,
    private readonly inventory: Inventory,
  ) {}

  add(record: LogRecord): Handling {
    if (record.family === 'output') return record.kind.verbatim ? 'untracked' : this.explain(record);
    if (record.family === 'klog' && !mayBeTraced(record.head)) return this.explain(record);
    const announcement = announcementIn(record);
    if (announcement) {
      this.addBody(record, announcement);
      return 'consumed';
    }
    const trace = readTraceLine(record);
    if (!trace) return this.explain(record);
    if (trace.type === 'statistics')
      return this.processOf(record).addStatistics(record, trace.ms) ? 'tracked' : 'untracked';
    this.addTrace(record, trace);
    return trace.type === 'throttle' ? 'untracked' : 'tracked';
  }

  /** Offers a record that may say why a request failed. */
  private explain(record: LogRecord): Handling {
    const { unexplained } = this;
    while (unexplained[0] && lastLineOf(unexplained[0]) < record.line - CAUSE_WITHIN_LINES) unexplained.shift();
    return unexplained.length > 0 && attachCause(record, unexplained) ? 'tracked' : 'untracked';
  }

  finish(): void {
    for (const { pair } of this.unsettled) this.settle(pair);
    for (const process of this.processes.values()) this.abandon(process, process.open);
  }

  private addTrace(record: LogRecord, trace: TraceLine): void {
    const process = this.processOf(record);
    switch (trace.type) {
      case 'request': {
        const displaced = process.addRequest(record, trace.target);
        if (!displaced) break;
        this.observer.note(TOO_MANY_OPEN);
        this.abandon(process, [displaced]);
        break;
      }
      case 'response':
        process.hasStatusLines = true;
        this.queue(process.addResponse(record, trace), process);
        break;
      case 'served': {
        const { source, pid } = process;
        const response = responseOf(record, trace);
        const client = userAgentIn(record);
        this.queue(
          { side: 'server', source, pid, client, request: null, response, guessed: false, cause: null },
          process,
        );
        break;
      }
      case 'throttle':
        process.addPrelude({ line: record.line, endLine: record.endLine, throttle: { ms: trace.ms, ...trace.target } });
        break;
      case 'dial-failure':
        process.addDialFailure(record, trace.error);
        break;
      default:
        process.addDetail(record);
    }
  }

  private addBody(record: LogRecord, announcement: Announcement): void {
    const { direction } = announcement;
    const text = bodyLines(record, announcement);
    const process = this.processOf(record);
    const body: Body | undefined = text && {
      line: text.line,
      endLine: text.endLine,
      recordLine: record.line,
      direction,
      source: process.source,
      ...peekBody(text.lines),
    };
    if (body) {
      // Frozen, so that in a snapshot an exchange's body is still the one in the list.
      if (this.inventory.lists) this.inventory.add('bodies', Object.freeze(body));
      if (body.exposesSecret)
        this.observer.observe('body', { body, evidence: evidenceIn(record, 0, 'Response Body'.length + 1) });
    }
    if (direction === 'request') process.addPrelude({ line: record.line, endLine: record.endLine, body });
    if (direction !== 'response') return;
    const code = body?.status?.code ?? 0;
    if (code >= 400 && !process.hasStatusLines)
      this.queue(process.addResponse(record, { target: null, status: String(code), ms: null }), process);
    process.addResponseBody(record, body);
  }

  private processOf({ source, pid }: LogRecord): ClientProcess {
    if (this.current?.source === source && this.current.pid === pid) return this.current;
    const key = `${pid} ${source}`;
    this.current = this.processes.get(key) ?? new ClientProcess(detach(source), pid);
    const displaced = this.processes.set(key, this.current);
    if (displaced) this.abandon(displaced, displaced.open);
    return this.current;
  }

  private queue(pair: Pair, process: ClientProcess): void {
    const status = pair.response?.status ?? null;
    if (pair.side === 'client' && (status === null || status >= 400)) this.unexplained.push(pair);
    const oldest = this.unsettled.push({ pair, process }) > UNSETTLED ? this.unsettled.shift() : undefined;
    if (!oldest) return;
    if (oldest.pair === oldest.process.answered[0]) oldest.process.answered.shift();
    if (oldest.pair === this.unexplained[0]) this.unexplained.shift();
    this.settle(oldest.pair);
  }

  private abandon({ source, pid }: ClientProcess, requests: readonly Request[]): void {
    for (const request of requests) {
      this.settle({ side: 'client', source, pid, request, response: null, guessed: false, cause: null });
    }
  }

  private settle(pair: Pair): void {
    const { observer, inventory } = this;
    addExchange({ observer, inventory }, toExchange(pair), pair.response?.evidence ?? null);
  }
}

export function addExchange(
  { observer, inventory }: Pick<TrackerContext, 'observer' | 'inventory'>,
  exchange: Exchange,
  evidence: Evidence | null,
): void {
  inventory.counts.requests++;
  if (hasFailed(exchange)) inventory.counts.failedRequests++;
  inventory.add('exchanges', exchange);
  observer.observe('exchange', { exchange, evidence });
}

function lastLineOf({ response }: Pair): number {
  return response?.spans.at(-1)?.endLine ?? 0;
}
