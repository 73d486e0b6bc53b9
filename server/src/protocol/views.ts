import { RequestType } from 'vscode-languageserver-protocol';
import type { Badge, LogParams } from './editor';
import type { TimeRange } from './logged-time';
import type { TreeTarget } from './tree';

/** What a view can be narrowed to. */
export type FocusSubject =
  | TreeTarget
  | { readonly kind: 'pod'; readonly pod: string; readonly namespace: string | null }
  | { readonly kind: 'source'; readonly source: string }
  | { readonly kind: 'pid'; readonly pid: number; readonly source: string }
  | { readonly kind: 'level'; readonly least: 'info' | 'warning' | 'error' }
  | ({ readonly kind: 'time' } & TimeRange);

/** All that is needed to derive a view, and to derive it again. */
export type Recipe =
  | ({ readonly kind: 'unwrapped' | 'quiet' } & LogParams)
  | ({ readonly kind: 'focus'; readonly subject: FocusSubject; readonly context: number } & LogParams)
  /** Of the open bundle's logs, what its good run has nothing like. */
  | { readonly kind: 'new'; readonly uris: readonly string[] }
  | { readonly kind: 'merged'; readonly uris: readonly string[]; readonly range?: TimeRange };

/** Lines of a view that follow one another in one log too, and are shown alike. */
export interface Segment {
  /** Where it starts in the view. It lasts until the next segment. */
  readonly line: number;
  /** Among the recipe's logs. */
  readonly log: number;
  readonly sourceLine: number;
  /** Where each of its lines starts in the log's. A collapsed paste gives many lines from one. */
  readonly sourceColumn: number;
  /** It is only there because it stands near what was asked for. */
  readonly isContext: boolean;
  /** How many records its one line stands for, if more than one. */
  readonly repeats: number | null;
}

export interface View {
  /** A few words for the tab. They may come from the log. */
  readonly title: string;
  readonly text: string;
  readonly lineCount: number;
  readonly segments: readonly Segment[];
  /** A limit that was hit, or another thing that the reader must know. */
  readonly note: string | null;
}

export const ViewRequest = new RequestType<Recipe, View, void>('infralog/view');

export interface FocusChoice {
  readonly group: 'At the cursor' | 'Levels' | 'Problems' | 'Jobs' | 'Sources';
  readonly label: string;
  readonly detail: string;
  readonly badge: Badge | null;
  readonly subject: FocusSubject;
}

export interface FocusChoices {
  readonly choices: readonly FocusChoice[];
  /** The time at the cursor, or the nearest to it. */
  readonly ms: number | null;
}

export const FocusChoicesRequest = new RequestType<LogParams & { readonly line: number }, FocusChoices, void>(
  'infralog/focusChoices',
);
