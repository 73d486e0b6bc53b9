/** The shortest that a cue may be: two 4-grams, one character apart. */
const CUE_LENGTH = 5;
const GRAM = 4;
const SLOT_BITS = 16;
/** Set in each of four bytes, this bit makes letters lower case and leaves digits, spaces and most signs as they are. */
const LOWER = 0x20202020;
/** The characters of logs, commonest first. */
const COMMON = ' etanrsoicldup:m/"-fhg.bvk';
const LONGEST_TEXT = 8192;

interface Candidate {
  readonly cue: Uint8Array;
  /** How far into the cue its gram starts. */
  readonly offset: number;
  readonly owners: readonly number[];
}

// Copying a text here and reading four bytes at a time is twice as fast as `charCodeAt` on a substring.
const scratch = Buffer.alloc(LONGEST_TEXT);
const view = new DataView(scratch.buffer, scratch.byteOffset, scratch.length);

const slotOf = (gram: number): number => Math.imul(gram | LOWER, 0x9e3779b1) >>> (32 - SLOT_BITS);

/** Where a cue has the five characters that are least likely to turn up in other words. */
function rarestPart(cue: string): number {
  let [rarest, highest, sum] = [0, 0, 0];
  const rarityAt = (at: number): number => (at < 0 ? 0 : (COMMON + cue[at]).indexOf(cue.charAt(at)));
  for (let end = 0; end < cue.length; end++) {
    sum += rarityAt(end) - rarityAt(end - CUE_LENGTH);
    if (end >= CUE_LENGTH - 1 && sum > highest) [rarest, highest] = [end - CUE_LENGTH + 1, sum];
  }
  return rarest;
}

/** The next place, in steps of two, whose gram may be a cue's; or -1. */
function nextHit(slots: Uint8Array, from: number, length: number): number {
  for (let at = from; at + GRAM <= length; at += 2) if (slots[slotOf(view.getInt32(at, true))] !== 0) return at;
  return -1;
}

function holdsAt(at: number, length: number, cue: Uint8Array): boolean {
  if (at < 0 || at + cue.length > length) return false;
  for (let index = 0; index < cue.length; index++)
    if (((scratch[at + index] ?? 0) | 0x20) !== ((cue[index] ?? 0) | 0x20)) return false;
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
 * where a regular expression of this many alternatives would take most of the pass. Any five characters of a cue hold
 * two 4-grams, so probing every second position meets one of them; only then are the cues with that gram compared.
 */
export class CueFinder {
  private readonly slots = new Uint8Array(2 ** SLOT_BITS);
  private readonly bySlot = new Map<number, Candidate[]>();

  constructor(cuesByOwner: readonly (readonly string[])[]) {
    const ownersByCue = new Map<string, number[]>();
    for (const [owner, cues] of cuesByOwner.entries())
      for (const cue of cues) ownersByCue.set(cue, [...(ownersByCue.get(cue) ?? []), owner]);
    for (const [text, owners] of ownersByCue) {
      const cue = Buffer.from(text, 'latin1');
      const part = rarestPart(text);
      for (const offset of [part, part + 1]) {
        const slot = slotOf(cue.readInt32LE(offset));
        this.slots[slot] = 1;
        this.bySlot.set(slot, [...(this.bySlot.get(slot) ?? []), { cue, offset, owners }]);
      }
    }
  }

  ownersIn(text: string): readonly number[] {
    const { slots } = this;
    const length = text.length < CUE_LENGTH ? 0 : scratch.write(text, 'latin1');
    let cued = NONE;
    for (let at = nextHit(slots, 0, length); at >= 0; at = nextHit(slots, at + 2, length)) {
      for (const { cue, offset, owners } of this.bySlot.get(slotOf(view.getInt32(at, true))) ?? []) {
        if (holdsAt(at - offset, length, cue)) cued = cued === NONE ? owners : union(cued, owners);
      }
    }
    return cued;
  }

  occursIn(text: string): boolean {
    return this.ownersIn(text).length > 0;
  }
}
