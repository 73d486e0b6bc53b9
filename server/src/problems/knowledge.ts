import type { LogRecord } from '../core/records/record';
import { isAtLeast } from '../core/records/record';
import { memoised } from '../core/text/memo';
import { CueFinder } from './cues';
import { cuesOf } from './cues-of';
import type { KnownMessage } from './known-message';
import { isExcuse } from './known-message';
import { speaksOfRetry } from './retry';
import type { Rule } from './rule';
import { Statement } from './statement';
import type { Subject } from './subject';

/** What a domain knows of trouble. An observation goes to the first rule that accounts for it. */
export interface DomainKnowledge {
  readonly rules?: readonly Rule[];
  readonly messages?: readonly KnownMessage[];
  /** For a record that reports the words of another, such as an event. */
  statementOf?(record: LogRecord): Statement | undefined;
  /** What a statement is about, for where the rule that took it does not know. */
  subjectOf?(statement: Statement): Subject | undefined;
}

/** A message says what it is about early on. */
const CUE_CHARACTERS = 500;
const NEWS_LINES = 200;

/** Places among the rules, and after them among the messages. */
export type Cued = readonly number[];

function cuesOrFail(pattern: RegExp | string): readonly string[] {
  const cues = typeof pattern === 'string' ? [pattern] : cuesOf(pattern);
  if (!cues) throw new Error(`Each alternative of ${pattern} needs five plain characters in a row.`);
  return cues;
}

/** The rules and known messages of all domains, and the cues that lead to them. It holds nothing of any one log. */
export class Knowledge {
  readonly rules: readonly Rule[];
  private readonly messages: readonly KnownMessage[];
  /** The messages that are tried on every statement, since they have no cue. */
  private readonly uncued: Cued;
  /** Whether an owner of cues makes a record below warning level worth reading. */
  private readonly raises: readonly boolean[];
  /** Every record is searched, and each cue makes that slower. An excuse matters only to what is read anyway. */
  private readonly inRecords: CueFinder;
  /** A loop logs the same words again and again. */
  readonly cuedByText: (text: string) => Cued;

  constructor(private readonly domains: readonly DomainKnowledge[]) {
    const rules = domains.flatMap((domain) => domain.rules ?? []);
    this.rules = [...rules.filter(({ first }) => first), ...rules.filter(({ first }) => !first)];
    this.messages = domains.flatMap((domain) => domain.messages ?? []);
    const excuses = ({ kind }: KnownMessage): boolean => isExcuse(kind) || kind === 'data';
    const cues = [
      ...this.rules.map(({ patterns = [] }) => patterns.flatMap(cuesOrFail)),
      ...this.messages.map((message) =>
        message.cue ? [message.cue] : excuses(message) ? cuesOf(message.pattern) : cuesOrFail(message.pattern),
      ),
    ];
    this.uncued = cues.flatMap((own, owner) => (own ? [] : owner));
    this.raises = [
      ...this.rules.map(({ on }) => 'statement' in on),
      ...this.messages.map((message) => !excuses(message)),
    ];
    const isNews = (owner: number): boolean => owner < this.rules.length || this.raises[owner] === true;
    this.inRecords = new CueFinder(cues.map((own, owner) => (own && isNews(owner) ? own : [])));
    const inStatements = new CueFinder(cues.map((own) => own ?? []));
    this.cuedByText = memoised((text) => inStatements.ownersIn(text));
    Object.freeze(this);
  }

  /** Past its first line, a record is searched only for the rules that read whole records. */
  cuedByRecord({ lines, messageStart, kind: { newsLines = NEWS_LINES } }: LogRecord): Cued {
    let cued = lines[0] ? this.inRecords.ownersInLine(lines[0], messageStart, CUE_CHARACTERS) : [];
    for (let index = 1; index < lines.length && index < newsLines; index++) {
      const line = lines[index];
      for (const owner of line ? this.inRecords.ownersInLine(line, 0, CUE_CHARACTERS) : [])
        if (this.rules[owner]?.on.record && !cued.includes(owner)) cued = [...cued, owner];
    }
    return cued;
  }

  /** What a record says, if it may be news. */
  statementOf(record: LogRecord, cued: Cued): Statement | undefined {
    if (!isAtLeast(record.level, 'warning')) {
      if (cued.length === 0 || !cued.some((owner) => this.raises[owner])) return undefined;
      // At debug level programs dump whatever passes through them; only a retry of their own counts.
      if (record.level === 'debug' && !speaksOfRetry(record.head.split('{', 1)[0] ?? '')) return undefined;
    }
    for (const domain of this.domains) {
      const statement = domain.statementOf?.(record);
      if (statement) return statement;
    }
    return new Statement(record);
  }

  subjectOf(statement: Statement): Subject | undefined {
    return this.domains.map((domain) => domain.subjectOf?.(statement)).find(Boolean);
  }

  /** The first entry in the tables that fits. */
  lookUp({ text, level }: Statement, cued: Cued): KnownMessage | undefined {
    let first = Number.POSITIVE_INFINITY;
    for (const owners of [cued, this.uncued]) {
      for (const owner of owners) {
        const message = owner >= this.rules.length && owner < first && this.messages[owner - this.rules.length];
        if (message && isAtLeast(message.upTo ?? 'fatal', level) && message.pattern.test(text)) first = owner;
      }
    }
    return Number.isFinite(first) ? this.messages[first - this.rules.length] : undefined;
  }
}
