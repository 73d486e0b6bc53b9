import type { Level, LogRecord } from '../core/records/record';
import { isAtLeast } from '../core/records/record';
import type { MappedText } from '../core/text/mapped-text';
import { memoised } from '../core/text/memo';
import type { Observations } from '../core/trackers/observer';
import type { DomainChanges } from './changes';
import { LiteralPrefilter } from './cues';
import { cuesOf } from './cues-of';
import type { Groups, KnownMessage } from './known-message';
import { isBenign } from './known-message';
import { type Listener, Listeners, type ListenersByName } from './listeners';
import type { ReasonFinder } from './reason';
import { speaksOfRetry } from './retry';
import type { Rule } from './rule';
import type { Placeholders } from './rule-files/compile';
import { listed } from './rule-files/spec';
import { Statement } from './statement';
import type { Subject } from './subject';

/** What a domain knows of failures. An observation goes to the first rule that accounts for it. */
export interface DomainKnowledge extends DomainChanges {
  readonly rules?: readonly Rule[];
  readonly messages?: readonly KnownMessage[];
  /** What its rule files can use without capturing it. */
  readonly placeholders?: Placeholders;
  /** Programs whose logs hold the messages of others, which they embed, run or quote. */
  readonly relays?: readonly string[];
  readonly reasonIn?: ReasonFinder;
  /** For a record that reports the words of another, such as an event. */
  statementOf?(record: LogRecord): Statement | undefined;
  /** What a statement is about, for where the rule that took it does not know. */
  subjectOf?(statement: Statement): Subject | undefined;
}

/** A message says what it is about early on, and what went wrong in its error or at its end. */
const CUE_CHARACTERS = 500;
// err="…"     "error":"…"     , error: …
const ERROR_FIELD = /\berr(?:or)?\\?"?[=:]/i;
const FARTHEST_ERROR = 16_000;
const NEWS_LINES = 200;

/** Places among the rules, and after them among the messages. */
export type Cued = readonly number[];

/** What can be told from the words of a message alone. */
interface Classification {
  /** Of the rules that are shown it. */
  readonly listeners: readonly Listener<'statement'>[];
  /** Those whose patterns match, in order. */
  readonly matches: readonly { readonly message: KnownMessage; readonly groups: Groups }[];
}

// n1 kubelet     pod/web-0/app     etcd [4c1e9a]     kubelet.service
const LAST_NAME = /(?<name>[\w-]{1,100})(?:\.service| \[[\da-f]{1,64}\])?$/;

/** Tells the program that a source names, if it is one of these. Any other name may be a wrapper's or a host's. */
export function programReader(programs: readonly string[]): (source: string) => string | null {
  return memoised((source) => {
    const name = LAST_NAME.exec(source)?.groups?.name ?? '';
    return programs.includes(name) ? name : null;
  });
}

/** At debug level programs dump whatever passes through them. Only a retry or a failed connection of their own counts. */
function isOwnFailure({ head }: LogRecord): boolean {
  const words = head.split('{', 1)[0] ?? '';
  return speaksOfRetry(words) || words.includes(': dial tcp');
}

function cuesOrFail(pattern: RegExp | string): readonly string[] {
  const cues = typeof pattern === 'string' ? [pattern] : cuesOf(pattern);
  if (!cues) throw new Error(`Each alternative of ${pattern} needs five plain characters in a row.`);
  return cues;
}

/** The rules and known messages of all domains, and the cues that lead to them. It holds nothing of any one log. */
export class Knowledge {
  readonly rules: readonly Rule[];
  readonly placeholders: Placeholders;
  readonly changeReaders: readonly NonNullable<DomainChanges['changes']>[];
  /** The owner of the cues that lead to those. */
  readonly changesPlace: number;
  /** Whether an owner of cues makes a record below warning level worth reading. */
  private readonly raises: readonly boolean[];
  /** Every record is searched, and each cue makes that slower. A benign message matters only if it is read anyway. */
  private readonly inRecords: LiteralPrefilter;
  /** A loop logs the same words again and again. */
  readonly classify: (text: string) => Classification;
  /** Those that some rule names. */
  readonly programs: readonly string[];
  readonly programOf: (source: string) => string | null;
  /** Made for each kind of observation as it first comes, since most logs have few kinds. */
  private readonly listeners: ListenersByName<keyof Observations> = {};

  constructor(private readonly domains: readonly DomainKnowledge[]) {
    const rules = domains.flatMap((domain) => domain.rules ?? []);
    this.rules = [...rules.filter(({ first }) => first), ...rules.filter(({ first }) => !first)];
    const messages = domains.flatMap((domain) => domain.messages ?? []);
    const cues = [
      ...this.rules.map(({ patterns = [] }) => patterns.flatMap(cuesOrFail)),
      ...messages.map(({ pattern }) => pattern.cues()),
    ];
    this.raises = [
      ...this.rules.map(({ on }) => 'statement' in on),
      ...messages.map(({ kind }) => !isBenign(kind) && kind !== 'data'),
    ];
    const isNews = (owner: number): boolean => owner < rules.length || this.raises[owner] === true;
    this.changeReaders = Object.freeze([
      { change: (item) => [item] },
      ...domains.flatMap(({ changes }) => changes ?? []),
    ]);
    this.changesPlace = cues.length;
    this.inRecords = new LiteralPrefilter([
      ...cues.map((own, owner) => (own && isNews(owner) ? own : [])),
      domains.flatMap(({ changeCues = [] }) => changeCues),
    ]);
    const inStatements = new LiteralPrefilter(cues.map((own) => own ?? []));
    const uncued = cues.flatMap((own, owner) => (own ? [] : owner));
    this.classify = memoised((text) => {
      const cued = inStatements.ownersIn(text);
      const candidates = [...cued, ...uncued]
        .sort((a, b) => a - b)
        .flatMap((owner) => messages[owner - rules.length] ?? []);
      const matches = candidates.flatMap((message) => {
        const match = message.pattern.exec(text);
        return match ? { message, groups: match.groups } : [];
      });
      return { listeners: this.listenersOf('statement').cuedBy(cued), matches };
    });
    const specs = [...rules.flatMap(({ specs = [] }) => specs), ...messages.map(({ spec }) => spec)];
    const relays = domains.flatMap((domain) => domain.relays ?? []);
    this.programs = [...new Set(specs.flatMap(({ program }) => listed(program)))].filter(
      (name) => !relays.includes(name),
    );
    this.programOf = programReader(this.programs);
    this.placeholders = Object.fromEntries(domains.flatMap(({ placeholders = {} }) => Object.entries(placeholders)));
    Object.freeze(this);
  }

  listenersOf<Name extends keyof Observations>(name: Name): Listeners<Name> {
    const byName: ListenersByName<Name> = this.listeners;
    const listeners = byName[name] ?? new Listeners(name, this.rules);
    byName[name] = listeners;
    return listeners;
  }

  /** Past its first line, a record is searched only for the rules that read whole records. */
  cuedByRecord({ lines, level, messageStart, kind: { newsLines = NEWS_LINES } }: LogRecord): Cued {
    let cued = lines[0] ? this.cuedByFirstLine(lines[0], messageStart, level) : [];
    for (let index = 1; index < lines.length && index < newsLines; index++) {
      const line = lines[index];
      for (const owner of line ? this.inRecords.ownersInLine(line, 0, CUE_CHARACTERS) : [])
        if (this.rules[owner]?.on.record && !cued.includes(owner)) cued = [...cued, owner];
    }
    return cued;
  }

  /** At info level a long line may hide an error. Lower levels dump data, and higher ones are read anyway. */
  private cuedByFirstLine(line: MappedText, start: number, level: Level): Cued {
    const cued = this.inRecords.ownersInLine(line, start, CUE_CHARACTERS);
    const { text } = line;
    if (level !== 'info' || text.length <= start + CUE_CHARACTERS) return cued;
    const error = text.slice(start, start + FARTHEST_ERROR).search(ERROR_FIELD);
    const places = [text.length - CUE_CHARACTERS, ...(error < 0 ? [] : [start + error])];
    return [...cued, ...places.flatMap((at) => this.inRecords.ownersInLine(line, at, CUE_CHARACTERS))];
  }

  /** What a record says, if it may be news. */
  statementOf(record: LogRecord, cued: Cued): Statement | undefined {
    if (!isAtLeast(record.level, 'warning')) {
      if (cued.length === 0 || !cued.some((owner) => this.raises[owner])) return undefined;
      if (record.level === 'debug' && !isOwnFailure(record)) return undefined;
    }
    return this.wordsOf(record);
  }

  /** What a record says, news or not. */
  wordsOf(record: LogRecord): Statement {
    for (const domain of this.domains) {
      const statement = domain.statementOf?.(record);
      if (statement) return statement;
    }
    return new Statement(record);
  }

  readonly reasonIn: ReasonFinder = (text) => this.domains.map((domain) => domain.reasonIn?.(text)).find(Boolean);

  subjectOf(statement: Statement): Subject | undefined {
    return this.domains.map((domain) => domain.subjectOf?.(statement)).find(Boolean);
  }

  /** The first entry that fits, and after it every success that does. */
  lookUp(statement: Statement, { matches } = this.classify(statement.text)): readonly KnownMessage[] {
    if (matches.length === 0) return [];
    const fitting = matches.flatMap(({ message, groups }) => (message.accept(groups, statement) ? message : []));
    const first = fitting.find(({ kind }) => kind !== 'success');
    return [...(first ? [first] : []), ...fitting.filter(({ kind }) => kind === 'success')];
  }
}
