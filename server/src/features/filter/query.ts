import { basename } from 'node:path';
import { originOfFile } from '../../domains/domain';
import { DOMAINS } from '../../domains/registry';
import { partsOf } from '../../problems/subject';
import type { Entry } from './entry';
import type { Mentions, Wanted } from './mentions';

/** A term that one record decides, so that a log can be filtered as it streams by. */
export interface RecordTerm {
  readonly kind: 'record';
  holds(entry: Entry, fileNames: readonly string[]): boolean;
  /** Of a `since:` or `until:` that gives no date: where in any day its range starts or ends. */
  readonly daily?: { readonly edge: 'since' | 'until'; readonly ms: number };
}

/** A term about something that spans records or is judged late, which only the whole log decides. */
export interface LogTerm extends Wanted {
  readonly kind: 'log';
  /** Picks among the wanted mentions, where one of them depends on the others. */
  pick?(mentions: Mentions): Mentions;
}

export type Term = RecordTerm | LogTerm;

export type Query =
  | Term
  | { readonly kind: 'not'; readonly part: Query }
  | { readonly kind: 'and' | 'or'; readonly parts: readonly Query[] };

/** Offsets in the query's text. */
export interface QuerySpan {
  readonly start: number;
  readonly end: number;
}

export class QueryMistake extends Error {
  constructor(
    message: string,
    readonly span: QuerySpan,
  ) {
    super(message);
  }
}

export function logTermsOf(query: Query): LogTerm[] {
  if (query.kind === 'record') return [];
  if (query.kind === 'log') return [query];
  return query.kind === 'not' ? logTermsOf(query.part) : query.parts.flatMap(logTermsOf);
}

/** The first line of a record that a term selects, and a line for which it does so. */
export const [SELECTED, MENTIONED] = [1, 2];

/** For each term about the whole log, those bits for every line. */
export type Marks = ReadonlyMap<LogTerm, Uint8Array>;

export function matches(query: Query, entry: Entry, marks: Marks, fileNames: readonly string[] = []): boolean {
  switch (query.kind) {
    case 'record':
      return query.holds(entry, fileNames);
    case 'log': {
      const has = (line: number, bit: number): boolean => ((marks.get(query)?.[line] ?? 0) & bit) !== 0;
      return entry.isPart ? entry.lines.some((line) => has(line, MENTIONED)) : has(entry.line, SELECTED);
    }
    case 'not':
      return !matches(query.part, entry, marks, fileNames);
    case 'and':
      return query.parts.every((part) => matches(part, entry, marks, fileNames));
    case 'or':
      return query.parts.some((part) => matches(part, entry, marks, fileNames));
  }
}

export interface Hit {
  readonly entry: Entry;
  /** It is only there because it stands near a match. */
  readonly isContext: boolean;
  /** Entries were left out since the last hit. */
  readonly followsGap: boolean;
}

const NONE: readonly Hit[] = [];

/** Takes a log's entries in order, and gives those that match with `context` entries on either side. */
export class Selector {
  /** The latest that were not given. It is cut back only now and then, so that a wide context costs no more. */
  private before: Entry[] = [];
  private skipped = 0;
  private owed = 0;
  private hasMatched = false;

  constructor(
    private readonly query: Query,
    private readonly context: number,
    private readonly marks: Marks = new Map(),
    /** By these `source:` finds the records that no wrapper gives a source. */
    private readonly fileNames: readonly string[] = [],
  ) {}

  add(entry: Entry): readonly Hit[] {
    if (matches(this.query, entry, this.marks, this.fileNames)) return this.match(entry);
    if (this.owed > 0) {
      this.owed--;
      return [{ entry, isContext: true, followsGap: false }];
    }
    this.skipped++;
    if (this.context > 0 && this.before.push(entry) > 2 * this.context) this.before = this.before.slice(-this.context);
    return NONE;
  }

  private match(match: Entry): Hit[] {
    const hasGap = this.hasMatched && this.skipped > this.context;
    const entries = [...this.before.splice(0).slice(-this.context), match];
    this.skipped = 0;
    this.owed = this.context;
    this.hasMatched = true;
    return entries.map((entry, at) => ({ entry, isContext: entry !== match, followsGap: hasGap && at === 0 }));
  }
}

/** `kubelet` for `logs/kubelet.log.1`; in a bundle also the unit and its node, or the container and its pod. */
export function namesOfFile(path: string): string[] {
  const { program, subject } = originOfFile(path, DOMAINS) ?? {};
  const name = basename(path);
  const parts = subject ? partsOf(subject).map((part) => part.name) : [];
  return [path, name, name.split('.')[0], program, ...parts].flatMap((own) => own || []);
}
