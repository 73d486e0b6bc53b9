// What a rule file holds, as plain data. schemas/rules.schema.json describes each key for those who write one.

import type { Level } from '../../core/records/record';
import type { Confidence } from '../dependencies';
import type { BenignKind, Milestone } from '../known-message';
import type { Finality, Severity } from '../problem';
import type { ReasonSpec } from '../reason';
import type { Subject } from '../subject';

export type OneOrMany<Item> = Item | readonly Item[];

/** A name for each kind, innermost first: `{ pod: '{pod}', namespace: '{namespace}' }`. */
export type SubjectSpec = Readonly<Partial<Record<Subject['kind'], string>>>;

export interface OperationSpec {
  readonly operation: string;
  readonly subject: SubjectSpec;
}

/** One of these values; any value, or none; or a pattern, whose groups become placeholders. */
export type TestSpec = OneOrMany<string> | boolean | { readonly regex: string };

export type Example = string | { readonly log: string; readonly title: string };

export interface RuleSpec {
  readonly code?: string;
  readonly kind?: 'failure' | BenignKind | 'data' | 'success' | 'milestone';

  readonly match?: OneOrMany<string>;
  readonly regex?: OneOrMany<string>;
  readonly unless?: OneOrMany<string>;
  readonly level?: Exclude<Level, 'none'>;
  readonly program?: OneOrMany<string>;
  readonly when?: Readonly<Record<string, TestSpec>>;
  readonly fields?: Readonly<Record<string, string>>;

  readonly title?: OneOrMany<string>;
  readonly help?: string;
  readonly url?: string;
  readonly command?: readonly string[] | readonly (readonly string[])[];
  readonly severity?: Severity;
  readonly final?: Finality;
  readonly key?: string;
  readonly name?: OneOrMany<string>;
  readonly secondary?: boolean;
  readonly blocked?: boolean;
  readonly counter?: string;
  readonly facts?: Readonly<Record<string, string | boolean>>;

  readonly subject?: SubjectSpec;
  readonly operation?: string;
  readonly blocks?: readonly OperationSpec[];
  readonly needs?: readonly SubjectSpec[];
  readonly recoveredBy?: OneOrMany<string>;
  readonly causes?: readonly string[];
  readonly succeeds?: readonly OperationSpec[];
  readonly milestone?: Milestone;

  readonly upstream?: string;
  readonly examples?: readonly Example[];
  readonly counterexamples?: readonly string[];
}

/** The problems that pass all these tests. `subject` and `name` are the kind and the name of what fails. */
export interface ProblemSpec {
  readonly code?: OneOrMany<string>;
  readonly subject?: TestSpec;
  readonly name?: TestSpec;
  readonly reason?: TestSpec;
  readonly facts?: Readonly<Record<string, TestSpec>>;
  readonly unless?: OneOrMany<ProblemSpec>;
}

export interface LinkSpec {
  readonly cause: OneOrMany<ProblemSpec>;
  readonly effect: OneOrMany<ProblemSpec>;
  readonly related?: boolean;
  readonly confidence?: Confidence;
  readonly misleading?: boolean;
  readonly because: string;
}

export interface RuleFile {
  readonly version: 1;
  /** For each of its rules that names none. */
  readonly program?: OneOrMany<string>;
  readonly rules?: readonly RuleSpec[];
  /** Only in a built-in file. */
  readonly reasons?: readonly ReasonSpec[];
  readonly links?: readonly LinkSpec[];
}

export function listed<Item>(value: OneOrMany<Item> | undefined): readonly Item[] {
  const none: Item[] = [];
  return none.concat(value ?? []);
}

export function isFailure({ kind = 'failure' }: RuleSpec): boolean {
  return kind === 'failure';
}

/** A file's rules, each whole in itself. */
export function rulesOf({ program, rules = [] }: RuleFile): readonly RuleSpec[] {
  return program === undefined ? rules : rules.map((rule) => ({ program, ...rule }));
}

/** A file's links, with those that its rules give as `causes`. */
export function linksOf({ rules = [], links = [] }: RuleFile): LinkSpec[] {
  const named = rules.flatMap(({ code, causes }) =>
    code && causes?.length
      ? { cause: { code }, effect: { code: causes }, because: `The rule ${code} names this as its effect.` }
      : [],
  );
  return [...links, ...named];
}
