// The messages between the report's page and the editor, and the timeline that the page draws.
import type { Range } from 'vscode-languageserver-protocol';
import type { Badge } from './editor';
import type { Dates, TimeRange } from './logged-time';

/** What a click on the page asks of the editor. Without a uri, it is of the log that the report is on. */
export type Action =
  | { readonly kind: 'reveal'; readonly uri: string | undefined; readonly range: Range }
  | { readonly kind: 'filter'; readonly uri: string; readonly query: string }
  | { readonly kind: 'focus'; readonly range: TimeRange };

export type MessageFromPage =
  | Action
  /** The page has loaded, as it does again whenever its tab is shown. */
  | { readonly kind: 'ready' }
  | { readonly kind: 'query'; readonly query: TimelineQuery };

export type MessageToPage =
  | { readonly kind: 'report'; readonly markup: string }
  | { readonly kind: 'timeline'; readonly timeline: Timeline | null }
  | { readonly kind: 'showTimeline' }
  | { readonly kind: 'notice'; readonly text: string };

export interface TimelineQuery {
  /** Null for the whole log. */
  readonly range: TimeRange | null;
  /** How many marks fit side by side. */
  readonly columns: number;
  /** The rows that the user has opened or closed, by key. */
  readonly opened: Readonly<Record<string, boolean>>;
}

/** Something drawn on a row, which leads to a line. */
export interface TimelineMark extends TimeRange {
  readonly shape: 'column' | 'tick' | 'wait' | 'bar' | 'dot' | 'diamond';
  readonly badge: Badge;
  readonly line: number;
  /** In the timeline of a bundle, the log that `line` is in. */
  readonly uri?: string;
  readonly title: string;
  /** Of a column, from 0 to 1. */
  readonly height?: number;
  /** Written on the mark, where there is room. */
  readonly caption?: string;
}

/** Its texts come from the log, and must never be taken for markup. */
export interface TimelineRow {
  readonly key: string;
  readonly label: string;
  readonly detail: string;
  readonly badge: Badge;
  /** Where a click on the label leads; null for a row that is empty. */
  readonly line: number | null;
  readonly uri?: string;
  /** In order of time. */
  readonly marks: readonly TimelineMark[];
  readonly nesting?: 'open' | 'closed' | 'child';
}

export interface TimelineSection {
  readonly kind: 'rate' | 'problems' | 'waterfall';
  readonly title: string;
  /** How many there are in the range, and what was left out. */
  readonly note: string;
  /** It shows its rows only when it is opened. */
  readonly isFolded?: boolean;
  readonly rows: readonly TimelineRow[];
}

export interface Timeline {
  readonly extent: TimeRange;
  readonly range: TimeRange;
  readonly dates: Dates;
  readonly sections: readonly TimelineSection[];
}
