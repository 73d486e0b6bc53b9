import { isAtLeast, type LogRecord, rankOf } from '../../core/records/record';
import { detach } from '../../core/text/detach';
import { intern } from '../../core/text/memo';
import type { Observations } from '../../core/trackers/observer';
import type { Handling } from '../../core/trackers/tracker';
import type { KnownSecrets } from '../../secrets/known';
import { maskerOf, maskSecrets } from '../../secrets/mask';
import { keepStart } from '../../secrets/quote';
import type { Milestone } from '../known-message';
import { hashOfTemplate, plainWordsOf, templateOf } from '../template';
import type { DomainProfile, Message, Profile, RequestRun, Requests, Step, StepRun } from './profile';

const MOST_KINDS = 5000;

type OpenRequests = { -readonly [Key in keyof Requests]: Requests[Key] } & {
  readonly durations: Map<number, number>;
  latestWaitMs: number | null;
};

/** Counts requests by source, client, verb and resource. Past its limit, the rest of a verb are counted together. */
class RequestCounter {
  private readonly kinds = new Map<string, OpenRequests>();

  add(run: RequestRun): void {
    const { event, ms, line } = run;
    const kind = this.kindOf(run);
    if (event === 'throttled') {
      // client-go logs a wait above a second twice.
      if (ms === kind.latestWaitMs) return;
      kind.latestWaitMs = ms;
      kind.waits++;
      kind.throttledMs += ms ?? 0;
      return;
    }
    kind.count++;
    if (event === 'failed') kind.errors++;
    if (ms === null) return;
    const rounded = Number(ms.toPrecision(3));
    kind.durations.set(rounded, (kind.durations.get(rounded) ?? 0) + 1);
    if (ms > (kind.maxMs ?? -1)) [kind.maxMs, kind.line] = [ms, line];
  }

  finish(): Requests[] {
    return [...this.kinds.values()];
  }

  private kindOf({ source, client, verb, resource, line }: RequestRun): OpenRequests {
    const own = [source, client ?? '', verb, resource];
    const names = this.kinds.size < MOST_KINDS || this.kinds.has(own.join('\n')) ? own : ['', 'others', verb, 'others'];
    const key = names.join('\n');
    const known = this.kinds.get(key);
    if (known) return known;
    const [keptSource = '', keptClient, keptVerb = '', keptResource = ''] = names.map(detach);
    const kind = {
      ...{ source: keptSource, client: keptClient || null, verb: keptVerb, resource: keptResource, line },
      ...{ count: 0, errors: 0, waits: 0, throttledMs: 0, maxMs: null, latestWaitMs: null },
      durations: new Map<number, number>(),
    };
    this.kinds.set(key, kind);
    return kind;
  }
}

export const MOST_MESSAGES = 20_000;
const MOST_STEPS = 200_000;
/** More is kept than is shown, so that a secret which only a later record gives away is still found whole. */
const KEPT_CHARACTERS = 600;
const SHOWN_CHARACTERS = 300;
/** Text without a level and with fewer words is a value or a heading. */
const LEAST_PLAIN_WORDS = 2;

type OpenMessage = { -readonly [Key in keyof Message]: Message[Key] };

/** What a record says. The error of one that warns is part of that; its other fields vary. */
export const wordingOf = (record: LogRecord): string =>
  isAtLeast(record.level, 'warning') ? record.gist : record.title;

/** The same for the records of one level and one template. */
export const shapeOf = (record: LogRecord): number => hashOfTemplate(wordingOf(record)) ^ rankOf(record.level);

/** Makes a log's profile. A pass has one only when it is asked to. */
export class Profiler {
  /** By source and shape. */
  private readonly messages = new Map<string, Map<number, OpenMessage>>();
  private readonly steps = new Map<string, Step>();
  private readonly requests = new RequestCounter();
  private size = 0;
  private isWhole = true;

  constructor(private readonly domains: readonly DomainProfile[]) {}

  add(record: LogRecord, handling: Handling): void {
    this.observe('record', record);
    // A command's output is data.
    if (handling !== 'untracked' && record.level === 'none') return;
    const known = this.messageOf(record);
    if (known) {
      known.count++;
      known.lastMs = record.ms ?? known.lastMs;
    } else if (this.size < MOST_MESSAGES) this.addFirst(record);
    else this.isWhole = false;
  }

  reach(milestone: Milestone, record: LogRecord): void {
    const message = this.messageOf(record);
    if (message) message.milestone = milestone;
  }

  observe<Name extends keyof Observations>(name: Name, observation: Observations[Name]): void {
    for (const { steps, requests } of this.domains) {
      const [step, request] = [steps?.[name]?.(observation), requests?.[name]?.(observation)];
      if (step) this.addStep(step);
      if (request) this.requests.add(request);
    }
  }

  finish(secrets: KnownSecrets): Profile {
    const maskKnown = maskerOf([], secrets);
    const mask = (text: string): string => maskSecrets(secrets.isEmpty ? text : maskKnown(text));
    const shown = (text: string): string => mask(text).slice(0, SHOWN_CHARACTERS);
    const messages = [...this.messages.values()]
      .flatMap((shapes) => [...shapes.values()])
      .filter(({ level, words }) => words.length >= (level === 'none' ? LEAST_PLAIN_WORDS : 1));
    return {
      messages: secrets.isEmpty
        ? messages
        : messages.map((own) => ({ ...own, text: maskKnown(own.text), wording: maskKnown(own.wording) })),
      steps: Array.from(this.steps.values(), (step) => ({
        ...step,
        name: shown(step.name),
        id: step.id && shown(step.id),
      })),
      requests: this.requests.finish(),
      isWhole: this.isWhole,
    };
  }

  private messageOf(record: LogRecord): OpenMessage | undefined {
    return this.messages.get(record.source)?.get(shapeOf(record));
  }

  private addFirst(record: LogRecord): void {
    const { family, level } = record;
    const said = wordingOf(record);
    const words = plainWordsOf(templateOf(said));
    const shape = shapeOf(record);
    const source = detach(record.source);
    const wording = detach(keepStart(said, KEPT_CHARACTERS));
    const isAll = isAtLeast(level, 'warning') || said === record.head;
    const text = isAll ? wording : detach(keepStart(record.head, KEPT_CHARACTERS));
    const first = {
      text,
      wording,
      first: record.time,
      lastMs: record.ms,
      mark: record.markOf(),
      count: 1,
      milestone: null,
    };
    const shapes = this.messages.get(source) ?? new Map<number, OpenMessage>();
    shapes.set(shape, { source, family, level, shape, words: words.map(detach), ...first });
    this.messages.set(source, shapes);
    this.size++;
  }

  private addStep(run: StepRun): void {
    const {
      noun,
      host,
      result,
      change = null,
      ms,
      evidence: { source, mark },
    } = run;
    const name = keepStart(run.name, KEPT_CHARACTERS);
    const place = `${source}\n${host}\n${name}`;
    // Two steps may have one name, and then only their IDs tell them apart.
    const namesake = this.steps.get(place)?.id;
    const key = run.id && namesake && run.id !== namesake ? `${place}\n${run.id}` : place;
    const before = this.steps.get(key);
    if (!before && this.steps.size >= MOST_STEPS) {
      this.isWhole = false;
      return;
    }
    const names = before ?? { name: intern(name), host: host && intern(host), source: intern(source) };
    const id = before?.id ?? (run.id ? intern(keepStart(run.id, KEPT_CHARACTERS)) : null);
    const call = run.call ? intern(run.call) : null;
    const slowestMs = ms === null ? (before?.slowestMs ?? null) : Math.max(ms, before?.slowestMs ?? 0);
    this.steps.set(before ? key : detach(key), { ...names, noun, id, call, result, change, ms, mark, slowestMs });
  }
}
