// The private messages between our client and the server. A request's method is `infralog/NAME`.

import { NotificationType, NotificationType0, type Range } from 'vscode-languageserver-protocol';
import type { BodyChoice, BodyComparison, BodyDocument, BodyPlace, Notation, RedactedCopy, Refusal } from './bodies';
import type { BundleParams, BundleStatus, RedactBundleParams, RedactedBundle } from './bundle';
import type {
  FoundJob,
  JobSearch,
  LogParams,
  LogStatus,
  Marks,
  ReadProgress,
  RuleDraft,
  Step,
  Stop,
  TreeNode,
} from './editor';
import type { Timeline, TimelineQuery } from './report';
import type { Fingerprint, FocusChoices, MistakeInQuery, Recipe, Suggestion, View } from './views';

/** Without a uri, a request is about the open bundle. */
type Subject = Partial<LogParams>;

/** Those that may give null do so for a log in which nothing was recognised. */
export interface LogRequests {
  status(params: LogParams): LogStatus | null;
  /** Reads a file from disk, and keeps its diagnostics up to date until it is closed. */
  openFile(params: LogParams): LogStatus | null;
  closeFile(params: LogParams): void;
  marks(params: LogParams & { readonly visible: Range }): Marks | null;
  /** The lines on which the folds of bodies start. */
  bodyFolds(params: LogParams): number[] | null;
  step(params: LogParams & Step): Stop | null;
  /** The children of the node that is reached by taking these children in turn. */
  tree(params: Subject & { readonly path: readonly number[] }): TreeNode[] | null;
  /** Redacted Markdown. */
  summary(params: Subject): string | null;
  findJobs(params: JobSearch): FoundJob[];
  /** Null where the line has no words to match. */
  ruleDraft(params: LogParams & { readonly line: number }): RuleDraft | null;
  /** The body, Go struct or JSON at a place; null where there is none. */
  decodeBody(params: BodyPlace & { readonly notation: Notation }): BodyDocument | Refusal | null;
  /** Null for what is not hex, base64 or JSON. */
  decodeSelection(params: { readonly text: string; readonly notation: Notation }): BodyDocument | Refusal | null;
  /** The bodies that can be decoded, or only those with a previous version: of `total`, the ones around the place. */
  listBodies(params: BodyPlace & { readonly comparable: boolean }): { choices: BodyChoice[]; total: number };
  /** Null where there is no body at the place. */
  compareBody(params: BodyPlace): BodyComparison | Refusal | null;
  redact(params: LogParams): RedactedCopy | Refusal;
}

export interface ViewRequests {
  view(recipe: Recipe): View;
  focusChoices(params: LogParams & { readonly line: number }): FocusChoices;
  queryMistake(params: { readonly query: string }): MistakeInQuery | null;
  suggestions(params: LogParams & { readonly query: string }): Suggestion[];
  fingerprint(params: LogParams): Fingerprint;
  /** Whether the log's lines still have the numbers that they had then. */
  hasFingerprint(params: LogParams & { readonly fingerprint: Fingerprint }): boolean;
  /** Markup, in which all text from a log is escaped. */
  report(params: Subject): string | null;
  /** Null for a log without times. */
  timeline(params: Subject & TimelineQuery): Timeline | null;
}

export interface BundleRequests {
  /** Takes the place of the bundle before it, unless it is cancelled. */
  openBundle(params: BundleParams): BundleStatus;
  closeBundle(params: object): void;
  /** The text of an evidence document. */
  evidence(params: LogParams): string;
  redactBundle(params: RedactBundleParams): RedactedBundle;
}

export interface Requests extends LogRequests, ViewRequests, BundleRequests {}

export const AnalysedNotification = new NotificationType<LogStatus>('infralog/analysed');
export const ReadProgressNotification = new NotificationType<ReadProgress>('infralog/readProgress');
/** The rules or settings in force have changed. */
export const ConfiguredNotification = new NotificationType0('infralog/configured');
