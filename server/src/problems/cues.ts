import { addTo } from '../core/state/lists';
import { codeAt, copyCodes, LONGEST_COPY, wordAt } from '../core/text/codes';
import type { MappedText } from '../core/text/mapped-text';

const WORD = 4;
const STEP = 2;
/** A shorter cue could fall between the words that are looked at. */
export const SHORTEST_CUE = WORD + STEP - 1;
const SLOT_BITS = 15;
/** Set in each of four bytes, this bit makes letters lower case and leaves digits, spaces and most signs as they are. */
const LOWER = 0x20202020;

interface Candidate {
  readonly cue: string;
  readonly firstWord: number;
  /** How far into the cue the word starts. */
  readonly offset: number;
  readonly owners: readonly number[];
  /** Another with the same slot. */
  readonly next: Candidate | undefined;
}

const slotAt = (at: number): number => Math.imul(wordAt(at) | LOWER, 0x9e3779b1) >>> (32 - SLOT_BITS);

/** The first word is known to be there. */
function restHoldsAt(at: number, cue: string): boolean {
  for (let index = WORD; index < cue.length; index++)
    if ((codeAt(at + index) | 0x20) !== (cue.charCodeAt(index) | 0x20)) return false;
  return true;
}

function union(a: readonly number[], b: readonly number[]): readonly number[] {
  let all = a;
  for (const owner of b) if (!all.includes(owner)) all = [...all, owner];
  return all;
}

const NONE: readonly number[] = [];

/**
 * Finds which of several owners have a cue in a text's first 8,192 characters, in any case. It reads every record,
 * where a regular expression of this many alternatives would take most of the pass. It looks at the word of four
 * characters at every second place of a text, and compares only the cues that are filed under that word.
 */
export class LiteralPrefilter {
  /** Places in `candidates`. */
  private readonly slots = new Uint16Array(2 ** SLOT_BITS);
  private readonly candidates: (Candidate | undefined)[] = [undefined];

  constructor(cuesByOwner: readonly (readonly string[])[]) {
    const ownersByCue = new Map<string, number[]>();
    for (const [owner, cues] of cuesByOwner.entries()) for (const cue of cues) addTo(ownersByCue, cue, owner);
    for (const [cue, owners] of ownersByCue) {
      const start = copyCodes(cue);
      const firstWord = wordAt(start) | LOWER;
      // Of two words side by side, one is looked at wherever the cue stands. Those around a space are the rarest.
      const first = Math.max(0, cue.lastIndexOf(' ', cue.length - 3) - 2);
      for (let offset = first; offset < first + STEP; offset++) {
        const slot = slotAt(start + offset);
        const next = this.candidates[this.slots[slot] ?? 0];
        this.slots[slot] = this.candidates.push({ cue, firstWord, offset, owners, next }) - 1;
      }
    }
  }

  ownersIn(text: string): readonly number[] {
    return this.search(copyCodes(text), text.length);
  }

  /** The same for at most `most` characters of a line, from `start` on. */
  ownersInLine(line: MappedText, start: number, most: number): readonly number[] {
    const length = Math.min(most, line.text.length - start);
    const at = line.codesAt;
    return this.search(at < 0 ? copyCodes(line.text.slice(start, start + most)) : at + start, length);
  }

  private search(start: number, length: number): readonly number[] {
    const { slots } = this;
    const end = start + Math.min(length, LONGEST_COPY);
    let cued = NONE;
    for (let at = start; at + WORD <= end; at += STEP) {
      const place = slots[slotAt(at)] ?? 0;
      if (place !== 0) cued = this.confirm(place, at, start, end, cued);
    }
    return cued;
  }

  private confirm(place: number, at: number, start: number, end: number, cued: readonly number[]): readonly number[] {
    let all = cued;
    for (let candidate = this.candidates[place]; candidate; candidate = candidate.next) {
      const from = at - candidate.offset;
      if (from < start || (wordAt(from) | LOWER) !== candidate.firstWord) continue;
      const { cue, owners } = candidate;
      if (from + cue.length <= end && restHoldsAt(from, cue))
        all = all === NONE || all === owners ? owners : union(all, owners);
    }
    return all;
  }
}
