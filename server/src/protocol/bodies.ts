import { RequestType } from 'vscode-languageserver-protocol';

export type Notation = 'yaml' | 'json';

export interface BodyPlace {
  readonly uri: string;
  readonly line: number;
  /** Chooses among several structs on one line. */
  readonly character?: number;
}

export interface BodyDocument {
  /** For the tab, without an extension: `Deployment-web-line-42`. Safe in a path. */
  readonly name: string;
  readonly text: string;
}

/** A sentence for the user in the place of a result. It may hold text from the log. */
export interface Refusal {
  readonly refusal: string;
}

export interface BodyChoice {
  readonly line: number;
  /** `Deployment shop/web`; text from the log. */
  readonly title: string;
  /** `response · protobuf · 2,768 bytes · truncated` */
  readonly facts: string;
}

export interface BodyComparison {
  readonly before: BodyDocument;
  readonly after: BodyDocument;
  readonly title: string;
}

export interface RedactedCopy {
  readonly text: string;
  /** What was masked, then what cannot be promised. */
  readonly account: string;
}

/** The body, Go struct or JSON at a place; null where there is none. */
export const DecodeBodyRequest = new RequestType<
  BodyPlace & { readonly notation: Notation },
  BodyDocument | Refusal | null,
  void
>('infralog/decodeBody');

/** A selection of hex, base64 or JSON; null where it is none of these. */
export const DecodeSelectionRequest = new RequestType<
  { readonly text: string; readonly notation: Notation },
  BodyDocument | Refusal | null,
  void
>('infralog/decodeSelection');

/** The bodies that can be decoded, or only those with a previous version: of `total`, the ones around the place. */
export const ListBodiesRequest = new RequestType<
  BodyPlace & { readonly comparable: boolean },
  { readonly choices: readonly BodyChoice[]; readonly total: number },
  void
>('infralog/listBodies');

/** Null where there is no body at the place. */
export const CompareBodyRequest = new RequestType<BodyPlace, BodyComparison | Refusal | null, void>(
  'infralog/compareBody',
);

export const RedactRequest = new RequestType<{ readonly uri: string }, RedactedCopy | Refusal, void>('infralog/redact');
