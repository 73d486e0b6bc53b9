import { partitionPoint } from '../core/state/sorted';

/** Where a secret stands in a text. It never holds the secret itself. */
export interface Secret {
  readonly start: number;
  readonly end: number;
  /** `bearer token` */
  readonly what: string;
  /** It is reported as an exposure. */
  readonly isCertain?: boolean | undefined;
}

/** A find is `certain` enough to raise a problem, or only `likely` enough to be masked. */
export type Confidence = 'certain' | 'likely';

export type Find = (text: string) => Secret[];

export const SECRET_VALUE = 'Secret value';
export const PRIVATE_KEY = 'private key';

/** In order and without overlaps. Of two finds that start together, the name of the one listed first is kept. */
export function merge(found: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) {
      const isCertain = last.isCertain || secret.isCertain;
      merged[merged.length - 1] = { ...last, end: Math.max(last.end, secret.end), isCertain };
    } else if (secret.end > secret.start) merged.push(secret);
  }
  return merged;
}

// Thirty patterns that each read a whole log would take longer than its analysis. So a text is read once, for the
// first three characters of every pattern's cues, and a pattern is tried only where one of its cues may start.

/** A sticky pattern, and the place of its starts in a `Search`. */
export interface Cued {
  readonly pattern: RegExp;
  readonly id: number;
}

const CUE_LENGTH = 3;
const BITS = 6;
const SLOTS = 1 << (BITS * CUE_LENGTH);

/** Six bits that ignore a letter's case, and tell any letter from any digit or common sign. */
const fold = (code: number): number => (code & 31) | ((code >> 1) & 32);

const cuesById: (readonly string[])[] = [];
let table: { readonly slots: Uint16Array; readonly ids: readonly (readonly number[])[] } | undefined;

/** Every match of the pattern must start with one of the cues, in any case. */
export function cued(cues: readonly string[], pattern: RegExp): Cued {
  table = undefined;
  return { pattern, id: cuesById.push(cues) - 1 };
}

function buildTable(): NonNullable<typeof table> {
  const slots = new Uint16Array(SLOTS);
  const ids: (readonly number[])[] = [[]];
  for (const [id, cues] of cuesById.entries()) {
    const extended = new Map<number, number>();
    for (const cue of cues) {
      // A shorter cue has a slot for whatever may follow it.
      const free = BITS * Math.max(0, CUE_LENGTH - cue.length);
      const first =
        [...cue.slice(0, CUE_LENGTH)].reduce((slot, it) => (slot << BITS) | fold(it.charCodeAt(0)), 0) << free;
      for (let slot = first; slot < first + (1 << free); slot++) {
        const before = slots[slot] ?? 0;
        if (!extended.has(before)) extended.set(before, ids.push([...new Set([...(ids[before] ?? []), id])]) - 1);
        slots[slot] = extended.get(before) ?? 0;
      }
    }
  }
  return { slots, ids };
}

/** A text, with the places where each cued pattern may match. */
export class Search {
  private readonly starts: (number[] | undefined)[] = new Array(cuesById.length);

  constructor(readonly text: string) {
    table ??= buildTable();
    const { slots, ids } = table;
    let slot = 0;
    // It runs on past the end, since a cue of one character may be the last of the text.
    for (let index = 0; index < text.length + CUE_LENGTH - 1; index++) {
      slot = ((slot << BITS) | fold(index < text.length ? text.charCodeAt(index) : 0)) & (SLOTS - 1);
      const place = slots[slot] ?? 0;
      if (place !== 0 && index >= CUE_LENGTH - 1) this.note(ids[place] ?? [], index + 1 - CUE_LENGTH);
    }
  }

  /** The first match that starts at an index or later. */
  first({ pattern, id }: Cued, from: number): RegExpExecArray | null {
    const starts = this.starts[id] ?? [];
    for (let at = partitionPoint(starts, (start) => start < from); at < starts.length; at++) {
      pattern.lastIndex = starts[at] ?? 0;
      const match = pattern.exec(this.text);
      if (match) return match;
    }
    return null;
  }

  all(pattern: Cued): RegExpExecArray[] {
    const matches: RegExpExecArray[] = [];
    for (let match = this.first(pattern, 0); match; match = this.first(pattern, endOf(match))) matches.push(match);
    return matches;
  }

  private note(ids: readonly number[], start: number): void {
    for (const id of ids) if (!this.starts[id]?.push(start)) this.starts[id] = [start];
  }
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** A pattern that matches any of some texts, letter for letter. */
export function literally(texts: readonly string[], flags?: string): RegExp {
  return new RegExp(texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), flags);
}
