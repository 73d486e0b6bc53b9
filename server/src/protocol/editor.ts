// What the editor shows of a log: its status, marks, jobs and tree.
import type { Location, Position, Range } from 'vscode-languageserver-protocol';

export interface InitializationOptions {
  /** The client is ours: it has the commands, and understands `infralog/*` notifications. */
  readonly ownClient?: boolean;
  /** The `infralog` section of the settings. */
  readonly settings?: unknown;
  /** The user trusts the workspace, so its `.infralog` folders are read. It may also come later, beside the settings. */
  readonly trusted?: boolean;
}

export interface LogParams {
  readonly uri: string;
}

export type Severity = 'error' | 'warning' | 'info';

export interface Verdict {
  readonly state: 'failing' | 'degraded' | 'recovered' | 'healthy' | 'unknown';
  readonly verdict: string;
  /** The causes and exposures, without their effects. */
  readonly problems: Readonly<Record<Severity, number>>;
  /** How many problems are left out because the user has muted them. */
  readonly muted: number;
}

export interface LogStatus extends LogParams, Verdict {
  readonly firstCause: Location | null;
  readonly recognised: boolean;
  /** It is judged as a part of the open bundle, whose verdict it has. */
  readonly isBundled: boolean;
  readonly formats: readonly string[];
  readonly wrappers: readonly string[];
  readonly lineCount: number;
  readonly jobs: number;
  readonly requests: number;
  readonly bodies: number;
  readonly notes: readonly string[];
}

/** Of the row that names the first cause at the top of the Problems panel. */
export const FIRST_CAUSE_RANGE: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };

/** Without a uri, it is of a bundle that is being analysed or redacted. */
export interface ReadProgress extends Partial<LogParams> {
  readonly bytesRead: number;
  readonly bytesInAll: number | null;
}

export interface Marks {
  readonly ranges: Readonly<Record<Severity, readonly Range[]>>;
  /** Away from the visible lines there are only enough to fill the scrollbar. */
  readonly thinned: boolean;
}

export interface Step {
  readonly to: 'job' | 'failure';
  readonly direction: 'next' | 'previous';
  readonly from: Position;
}

export interface Stop {
  readonly range: Range;
  readonly title: string;
  /** There was none further on, so this is the first from the other end. */
  readonly wrapped: boolean;
}

/** How a thing stands, for an icon. */
export type Badge = Severity | 'succeeded' | 'changed' | 'recovered' | 'blocked' | 'unfinished' | 'neutral';

export interface FoundJob extends LogParams {
  readonly jid: string;
  readonly title: string;
  readonly detail: string;
  readonly badge: Badge;
  readonly logName: string;
  readonly range: Range;
}

export interface JobSearch {
  /** Words, a part of a jid, or any text that holds a whole one. */
  readonly query: string;
  /** The log whose jobs come first. */
  readonly uri: string | null;
  /** Waits until the workspace has been indexed. */
  readonly complete: boolean;
}

export type TreeTarget =
  | { readonly kind: 'problem'; readonly ids: readonly string[] }
  | { readonly kind: 'job' | 'request' | 'line'; readonly line: number };

export interface TreeNode {
  /** Unique among its siblings, and the same while the log grows. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  /** Plain text. */
  readonly tooltip?: string;
  readonly badge?: Badge;
  /** The log that `range` and `target` are in, where it may be another than the one asked about. */
  readonly uri?: string;
  readonly range?: Range;
  readonly target?: TreeTarget;
  /** A problem's shell command. */
  readonly command?: string;
  /** Why a problem has its rank, as lines of plain text. */
  readonly why?: readonly string[];
  /** Absent in a leaf. */
  readonly children?: 'collapsed' | 'expanded';
}

export interface RuleDraft {
  /** For its file: lower-case letters and dashes. */
  readonly name: string;
  /** A whole rule file. */
  readonly text: string;
}
