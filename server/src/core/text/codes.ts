// A character of a substring costs V8 three times as much to read as a byte, and bytes can be read four at a time. So the
// loops that run on every line read here: the block of the log that is being split, and after it room for any other text.

/** Lines are decoded a block at a time, which is several times faster than one by one. Reading back costs one block. */
export const BLOCK_BYTES = 64 * 1024;
/** As much of another text as is copied here. */
export const LONGEST_COPY = 8192;
/** A loop may read a few words past either end of its text, and must make nothing of what it finds there. */
const MARGIN = 64;
const COPY_START = MARGIN + BLOCK_BYTES;

const CODES = Buffer.alloc(COPY_START + LONGEST_COPY + MARGIN);
const WORDS = new DataView(CODES.buffer, CODES.byteOffset, CODES.length);
export const BLOCK_START = MARGIN;

/** Of a text that is in no block. */
export const NO_BLOCK = 0;
let stagedBlock = NO_BLOCK + 1;

/** Puts a block in the place of the last. Returns its number. */
export function stage(block: Uint8Array): number {
  CODES.set(block, BLOCK_START);
  return ++stagedBlock;
}

export function isStaged(block: number): boolean {
  return block === stagedBlock;
}

/** Copies the low byte of each character, in the place of the last copy. Returns where they start. */
export function copyCodes(text: string): number {
  CODES.write(text, COPY_START, LONGEST_COPY, 'latin1');
  return COPY_START;
}

export function codeAt(at: number): number {
  return CODES[at] ?? 0;
}

/** Four codes, the first in the lowest byte. */
export function wordAt(at: number): number {
  return WORDS.getInt32(at, true);
}

export function sameCodes(first: number, second: number, length: number): boolean {
  let done = 0;
  for (; done + 4 <= length; done += 4) if (wordAt(first + done) !== wordAt(second + done)) return false;
  for (; done < length; done++) if (codeAt(first + done) !== codeAt(second + done)) return false;
  return true;
}

/** The first code from a place on that is not ASCII, or `end`. */
export function endOfAscii(from: number, end: number): number {
  let at = from;
  while (at + 16 <= end && ((wordAt(at) | wordAt(at + 4) | wordAt(at + 8) | wordAt(at + 12)) & 0x80808080) === 0)
    at += 16;
  while (at < end && codeAt(at) < 0x80) at++;
  return at;
}
