// The API server's audit log: a JSON object for each stage of each request.
import type { Format } from '../../core/records/format';
import type { LogRecord } from '../../core/records/record';
import { JsonRecord } from '../../core/records/text-record';
import { Recent } from '../../core/state/recent';
import { detach } from '../../core/text/detach';
import { jsonMembers, valueText } from '../../core/text/json-members';
import { intern } from '../../core/text/memo';
import type { LineSpan } from '../../core/text/position';
import { type Evidence, evidenceIn } from '../../core/trackers/evidence';
import type { Handling, Tracker, TrackerContext } from '../../core/trackers/tracker';
import { keepEnds } from '../../secrets/quote';
import { readApiPath } from '../kubernetes/api-path';
import { type Exchange, hasFailed } from './exchanges/exchange';
import { addExchange } from './exchanges/exchange-tracker';

export const AUDIT_SIGN = /"apiVersion": ?"audit\.k8s\.io\//;

/** Fields that stand in a nested object, by the names that a query uses. */
const NESTED: Readonly<Record<string, readonly [holder: string, key: string]>> = {
  username: ['user', 'username'],
  resource: ['objectRef', 'resource'],
  subresource: ['objectRef', 'subresource'],
  namespace: ['objectRef', 'namespace'],
  name: ['objectRef', 'name'],
  code: ['responseStatus', 'code'],
  message: ['responseStatus', 'message'],
};

const memberOf = (json: string | undefined, key: string): string | undefined =>
  json?.includes(key) ? valueText(json, jsonMembers(json).get(key)) : undefined;

/** Its message is the request's URI. */
class AuditRecord extends JsonRecord {
  override get stamp(): string | null {
    return this.field('stageTimestamp') ?? null;
  }

  override get logger(): null {
    return null;
  }

  override get title(): string {
    const { resource, subresource, path } = readApiPath(this.head);
    return [this.field('stage'), this.field('verb'), resource ?? path, subresource].filter(Boolean).join(' ');
  }

  override get gist(): string {
    return [this.title, this.field('message')].filter(Boolean).join(': ');
  }

  override field(key: string): string | undefined {
    const nested = Object.hasOwn(NESTED, key) ? NESTED[key] : undefined;
    return nested ? memberOf(super.field(nested[0]), nested[1]) : super.field(key);
  }
}

const example = (code: number): string =>
  `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"1","stage":"ResponseComplete","requestURI":"/api/v1/pods","verb":"list","responseStatus":{"code":${code}}}`;

export const audit: Format = {
  name: 'audit',
  family: 'audit',
  examples: [
    [example(404), 'info'],
    [example(500), 'error'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (!text.startsWith('{') || !text.includes('"auditID"')) return undefined;
    const members = jsonMembers(text);
    const uri = members.get('requestURI');
    if (!uri || !members.has('auditID')) return undefined;
    const code = Number(memberOf(valueText(text, members.get('responseStatus')), 'code'));
    return new AuditRecord(audit, payload, code >= 500 ? 'error' : 'info', members, uri);
  },
};

/** For a path that is no resource's, the verb is the method in lower case. */
const METHODS: Readonly<Record<string, string>> = {
  list: 'GET',
  watch: 'GET',
  create: 'POST',
  update: 'PUT',
  deletecollection: 'DELETE',
};

// "causes":[{"reason":"DisruptionBudget","message":"The disruption budget web needs 2 healthy pods and has 2 currently"}]
const BUDGET = /"DisruptionBudget", ?"message": ?"(?<said>[^"]{1,400})"/;
const MESSAGE_CHARACTERS = 2000;

/** `Date.parse` drops the microseconds. */
const usOf = (stamp: string = ''): number => Date.parse(stamp) * 1000 + Number(/\.\d{3}(\d{3})/.exec(stamp)?.[1] ?? 0);

function exchangeOf(record: LogRecord, earlier: readonly LineSpan[]): Exchange {
  const { line, endLine, time } = record;
  const verb = record.field('verb') ?? '';
  const status = Number(record.field('code')) || null;
  const us = usOf(record.field('stageTimestamp')) - usOf(record.field('requestReceivedTimestamp'));
  const message = status !== null && status >= 400 && record.field('message');
  const budget = message && BUDGET.exec(record.field('responseStatus') ?? '')?.groups?.said;
  const text = message && detach(keepEnds(budget ? `${message} ${budget}` : message, MESSAGE_CHARACTERS));
  const { url, name } = readApiPath(record.head);
  const created = name === null && verb === 'create' ? record.field('name') : undefined;
  return {
    side: 'server',
    line,
    responseLine: status === null ? null : line,
    method: intern((Object.hasOwn(METHODS, verb) && METHODS[verb]) || verb.toUpperCase()),
    url,
    status,
    statusText: null,
    time,
    ms: status !== null && us >= 0 ? us / 1000 : null,
    mainPhase: null,
    proxy: null,
    guessed: false,
    source: intern(record.source),
    pid: null,
    client: intern(record.field('username') ?? record.field('userAgent') ?? '') || null,
    audit: { created: created ? detach(created) : null },
    spans: [...earlier, { line, endLine }],
    requestBody: null,
    responseBody: null,
    throttledMs: null,
    cause: text ? { text, level: record.level, ...evidenceIn(record) } : null,
  };
}

interface Answered {
  readonly exchange: Exchange;
  readonly evidence: Evidence;
}

const MOST_OPEN = 20_000;
const MOST_REFUSED = 1000;
/** A refusal is judged once the same request has met it so often over so long, or far more often. */
const LEAST_REFUSALS = 3;
const LEAST_REFUSED_MS = 15_000;
const MANY_REFUSALS = 10;

/** Clients look before they create, create to see whether a thing exists, and watch until their version expires. */
function isRoutine({ method, status, url }: Exchange): boolean {
  if (status === 404 || status === 410 || (status === 409 && method === 'POST')) return true;
  // Load balancers and scanners ask for / and /healthz without credentials.
  return status !== null && status < 500 && readApiPath(url ?? '').resource === null;
}

function persists(refusals: readonly Answered[]): boolean {
  const lastedMs = (refusals.at(-1)?.evidence.time?.ms ?? 0) - (refusals[0]?.evidence.time?.ms ?? 0);
  return refusals.length >= (lastedMs >= LEAST_REFUSED_MS ? LEAST_REFUSALS : MANY_REFUSALS);
}

/**
 * Makes one exchange of the stages of each request. The log has every mistake of every client, so the rules judge a
 * refusal only where its client keeps meeting it.
 */
export class AuditTracker implements Tracker {
  private readonly open = new Recent<string, Answered>(MOST_OPEN);
  /** By client and request, those that wait to be judged. A list is empty once it has been. */
  private readonly refused = new Recent<string, Answered[]>(MOST_REFUSED);

  constructor(private readonly context: TrackerContext) {}

  add(record: LogRecord): Handling {
    const [id, stage] = [record.field('auditID') ?? '', record.field('stage')];
    const exchange = exchangeOf(record, this.open.take(id)?.exchange.spans ?? []);
    const answered = { exchange, evidence: evidenceIn(record) };
    // One that has to make room is counted when it completes.
    if (stage === 'RequestReceived' || stage === 'ResponseStarted') this.open.set(detach(id), answered);
    else this.settle(answered);
    return 'tracked';
  }

  finish(): void {
    for (const answered of this.open.values()) this.settle(answered);
    for (const refusals of this.refused.values()) this.tell(refusals, false);
  }

  private settle(answered: Answered): void {
    const { exchange } = answered;
    const { client, method, status, url } = exchange;
    const { path, resource } = readApiPath(url ?? '');
    const key = `${client} ${method} ${path}`;
    const isFailure = hasFailed(exchange);
    if (!isFailure) this.tell(this.refused.take(key) ?? [], false);
    if (status === null || (isFailure && isRoutine(exchange))) this.tell([answered], false);
    else if (!isFailure || (status >= 500 && resource)) this.tell([answered], true);
    else this.refuse(key, answered);
  }

  private refuse(key: string, answered: Answered): void {
    const before = this.refused.get(key);
    const refusals = [...(before ?? []), answered];
    const isJudged = before?.length === 0 || persists(refusals);
    if (isJudged) this.tell(refusals, true);
    this.tell(this.refused.set(key, isJudged ? [] : refusals) ?? [], false);
  }

  private tell(all: readonly Answered[], isJudged: boolean): void {
    for (const { exchange, evidence } of all) addExchange(this.context, exchange, isJudged ? evidence : null);
  }
}
