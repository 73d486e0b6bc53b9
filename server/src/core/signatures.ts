/** A known record at the start of a text. */
export interface RecordStart {
  readonly signature: string;
  readonly length: number;
}

/** A header so sure that no wrapper is looked for behind it, and whatever stands before it is one. */
export interface Signature {
  readonly name: string;
  readonly pattern: RegExp;
  /** The characters that it can start with. */
  readonly initials: string;
  /** A short part of every match. V8 skips along a text for this, which it cannot do for the whole pattern. */
  readonly hint: RegExp;
  /** A paste that lost its newlines is split again before each of these. */
  readonly splitsPastes?: boolean;
  /** For a format that wants more of its header than the length. */
  read?(text: string, length: number): RecordStart;
}

/** A pattern's source, for use inside another that may have groups of the same names. */
export function withoutGroups({ source }: Pick<RegExp, 'source'>): string {
  return source.replace(/\(\?<\w+>/g, '(?:');
}

/** The source of a pattern that matches where any of these does, and so nowhere if there are none. */
export function anyOf(patterns: readonly Pick<RegExp, 'source'>[]): string {
  return `(?:${patterns.map(withoutGroups).join('|') || '(?!)'})`;
}

function inPlace({ pattern, initials }: Signature): RegExp {
  return new RegExp(`${initials.includes('\t') ? '\\t?' : ''}${withoutGroups(pattern)}`, 'y');
}

/** How far into a line a record may start. */
const LONGEST_PREFIX = 600;

export class Signatures {
  private readonly byInitial: { readonly signature: Signature; readonly pattern: RegExp }[][];
  private readonly hint: RegExp;
  private readonly anywhere: RegExp;

  constructor(signatures: readonly Signature[]) {
    const matchers = signatures.map((signature) => ({ signature, pattern: inPlace(signature) }));
    this.byInitial = Array.from({ length: 128 }, (_, code) =>
      matchers.filter(({ signature }) => signature.initials.includes(String.fromCharCode(code))),
    );
    this.hint = new RegExp([...new Set(signatures.map(({ hint }) => hint.source))].join('|'));
    this.anywhere = new RegExp(`(?<![A-Za-z0-9])${anyOf(signatures.map(({ pattern }) => pattern))}`);
    // So that snapshots share it.
    Object.freeze(this);
  }

  startOf(text: string): RecordStart | undefined {
    if (text === '') return undefined;
    for (const { signature, pattern } of this.byInitial[Math.min(text.charCodeAt(0), 127)] ?? []) {
      pattern.lastIndex = 0;
      if (!pattern.test(text)) continue;
      return signature.read?.(text, pattern.lastIndex) ?? { signature: signature.name, length: pattern.lastIndex };
    }
    return undefined;
  }

  startsRecord(text: string): boolean {
    return this.startOf(text) !== undefined;
  }

  /** Where the first known record starts in a line, or -1. */
  search(text: string): number {
    const start = text.slice(0, LONGEST_PREFIX);
    return this.hint.test(start) ? start.search(this.anywhere) : -1;
  }
}
