import type { Badge, LogParams } from './editor';
import type { TimeRange } from './logged-time';

/** All that is needed to derive a view, and to derive it again. */
export type Recipe =
  | ({ readonly kind: 'unwrapped' | 'quiet' } & LogParams)
  /** Of the open bundle's logs, what its good run has nothing like. */
  | { readonly kind: 'new'; readonly uris: readonly string[] }
  | ({ readonly kind: 'focus'; readonly query: string; readonly context: number } & LogParams)
  | { readonly kind: 'merged'; readonly uris: readonly string[]; readonly range?: TimeRange };

/** A view's uri holds its recipe. */
export const queryOfRecipe = (recipe: Recipe): string => Buffer.from(JSON.stringify(recipe)).toString('base64url');

export function recipeOf({ query }: { readonly query: string }): Recipe {
  return JSON.parse(Buffer.from(query, 'base64url').toString());
}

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

export interface FocusChoice {
  readonly group: 'At the cursor' | 'Levels' | 'Problems' | 'Jobs' | 'Sources';
  readonly label: string;
  readonly detail: string;
  readonly badge: Badge | null;
  /** What choosing it writes. */
  readonly query: string;
}

export interface FocusChoices {
  readonly choices: readonly FocusChoice[];
  /** The time at the cursor, or the nearest to it. */
  readonly ms: number | null;
}

/** With its offsets in the query. */
export interface MistakeInQuery {
  readonly message: string;
  readonly start: number;
  readonly end: number;
}

export interface Suggestion {
  readonly label: string;
  readonly detail: string;
  /** All of the query, once it is taken. */
  readonly query: string;
}

/** How two lines of a log started. A log that has only grown still has them; one that was rotated or edited has not. */
export type Fingerprint = readonly { readonly line: number; readonly start: string }[];
