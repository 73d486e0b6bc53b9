// A bundle is some folders and archives that are judged as one incident. The server holds one at a time.
import { NotificationType, RequestType } from 'vscode-languageserver-protocol';
import type { LogParams, ReadProgress, Verdict } from './editor';
import type { Timeline, TimelineQuery } from './timeline';
import type { TreeNode } from './tree';

export interface BundledLog extends LogParams {
  /** Its path inside the folder or the archive. */
  readonly name: string;
  readonly program: string;
  /** It holds evidence of the first cause or of its effects. */
  readonly isInvolved: boolean;
}

export interface BundleStatus extends Verdict {
  readonly title: string;
  /** Those that are involved come first. */
  readonly logs: readonly BundledLog[];
  /** Where it was compared with a good run. */
  readonly comparison?: { readonly summary: string; readonly urisWithNews: readonly string[] };
}

export interface BundleParams {
  readonly uris: readonly string[];
  /** The logs of a good run, to compare with. */
  readonly baseline?: readonly string[];
}

/** Takes the place of the bundle before it, unless it is cancelled. */
export const OpenBundleRequest = new RequestType<BundleParams, BundleStatus, void>('infralog/openBundle');
export const CloseBundleRequest = new RequestType<object, null, void>('infralog/closeBundle');
export const BundleProgressNotification = new NotificationType<Omit<ReadProgress, 'uri'>>('infralog/bundleProgress');

export const BundleTreeRequest = new RequestType<{ readonly path: readonly number[] }, TreeNode[] | null, void>(
  'infralog/bundleTree',
);
export const BundleTimelineRequest = new RequestType<TimelineQuery, Timeline | null, void>('infralog/bundleTimeline');
/** Redacted Markdown. */
export const BundleSummaryRequest = new RequestType<object, string | null, void>('infralog/bundleSummary');

/** The text of an evidence document. */
export const EvidenceRequest = new RequestType<LogParams, string, void>('infralog/evidence');

/** Of a log that is too large for a document, lines are left empty. The first and last of each such gap start so. */
export const GAP_SIGN = '⋯';
