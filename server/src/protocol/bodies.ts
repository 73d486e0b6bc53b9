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
