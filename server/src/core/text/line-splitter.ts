import { isAscii } from 'node:buffer';
import { Ledger } from '../state/ledger';
import { BLOCK_BYTES, BLOCK_START, endOfAscii, stage } from './codes';
import { asBuffer, decode, type Encoding, SNIFFED_BYTES, sniffEncoding, splitLines } from './encoding';
import { LIMITS } from './limits';
import type { Block, LineIndex } from './line-reader';
import { MappedText } from './mapped-text';

export interface LineSink {
  /** `plain` says that the line has no escape byte and nothing to `retype`, which is cheaper to learn of a whole block. */
  addLine(line: MappedText, plain: boolean): void;
  note(text: string): void;
}

const isPlainAscii = (text: string): boolean => !text.includes('\x1b') && !text.includes('<http');
const isPlain = (text: string): boolean => isPlainAscii(text) && !/[\u00a0“]/.test(text);

const SAMPLE_BYTES = 512;

/** A guess from both ends. A log in another script is decoded faster whole than a line at a time. */
function isMostlyForeign(bytes: Buffer): boolean {
  if (bytes.length < 2 * SAMPLE_BYTES) return false;
  return !isAscii(bytes.subarray(0, SAMPLE_BYTES)) && !isAscii(bytes.subarray(-SAMPLE_BYTES));
}

function indexOrEnd(text: string, character: string, from: number): number {
  const at = text.indexOf(character, from);
  return at < 0 ? text.length : at;
}

/** Hands on the lines of a block, whose first starts at `line` and `column`. Returns the number of the line after them. */
export function addBlock(sink: LineSink, bytes: Buffer, encoding: Encoding, line: number, column: number): number {
  if (encoding === 'utf-8' && bytes.length <= BLOCK_BYTES && !isMostlyForeign(bytes))
    return addStaged(sink, bytes, line, column);
  const text = decode(bytes, encoding);
  const plain = isPlain(text);
  const lines = splitLines(text);
  for (const [index, part] of lines.entries())
    sink.addLine(new MappedText(part, line + index, index === 0 ? column : 0), plain);
  return line + lines.length;
}

/** V8 decodes UTF-8 ten times slower than it copies ASCII, so only the line with the odd `µs` is decoded. */
function addStaged(sink: LineSink, bytes: Buffer, line: number, column: number): number {
  const text = bytes.toString('latin1');
  const { length } = text;
  const plain = isPlainAscii(text);
  const block = stage(bytes);
  let next = line;
  // The next of each, sought again only once it has been passed
  let feed = -1;
  let carriageReturn = -1;
  let foreign = isAscii(bytes) ? length : -1;
  for (let start = 0; start < length; next++) {
    if (feed < start) feed = indexOrEnd(text, '\n', start);
    if (carriageReturn < start) carriageReturn = indexOrEnd(text, '\r', start);
    if (foreign < start) foreign = endOfAscii(BLOCK_START + start, BLOCK_START + length) - BLOCK_START;
    const end = Math.min(feed, carriageReturn);
    const indent = start === 0 ? column : 0;
    if (foreign < end) {
      const decoded = bytes.toString('utf8', start, end);
      sink.addLine(new MappedText(decoded, next, indent), isPlain(decoded));
    } else {
      sink.addLine(new MappedText(text.slice(start, end), next, indent, undefined, block, BLOCK_START + start), plain);
    }
    start = (feed === end + 1 ? feed : end) + 1;
  }
  return next;
}

const NOTHING: Buffer = Buffer.alloc(0);
const LF = 0x0a;
const CR = 0x0d;

/** Bytes in any chunks to lines. Where a chunk ends never changes the lines. */
export class LineSplitter {
  private encoding: Encoding | undefined = undefined;
  /** Too few bytes to tell the encoding, or half of a UTF-16 unit. */
  private carried = NOTHING;
  /** The line that has not ended yet, up to the limit. */
  private open: Buffer[] = [];
  /** The length of that line, with what the limit dropped. */
  private openBytes = 0;
  /** Where it starts. */
  private offset = 0;
  private afterCr = false;
  /** Leading NULs, as copytruncate leaves them. There may be gigabytes, so they are counted and not kept. */
  private leadingNuls = 0;
  private lineCount = 0;
  private readonly blocks = new Ledger<Block>();
  /** The note on the last line that was too long to read in full. */
  damage: string | undefined = undefined;

  constructor(private readonly sink: LineSink) {}

  push(chunk: Uint8Array): void {
    const bytes = this.carried.length > 0 ? Buffer.concat([this.carried, chunk]) : asBuffer(chunk);
    if (this.encoding) this.split(bytes);
    else if (bytes.length >= SNIFFED_BYTES) this.split(this.skipMark(bytes));
    else this.carried = Buffer.from(bytes);
  }

  finish(): LineIndex {
    if (!this.encoding) this.split(this.skipMark(this.carried));
    if (this.openBytes > 0) this.endLines(NOTHING);
    const { encoding = 'utf-8', lineCount, leadingNuls } = this;
    return { encoding, lineCount, leadingNuls, blocks: this.blocks.toArray() };
  }

  private split(bytes: Buffer): void {
    const whole = bytes.length - (bytes.length % this.unit);
    this.carried = whole < bytes.length ? Buffer.from(bytes.subarray(whole)) : NOTHING;
    for (let at = 0; at < whole; ) at += this.take(bytes.subarray(at, Math.min(whole, at + BLOCK_BYTES)));
  }

  private get unit(): number {
    return this.encoding === 'utf-8' ? 1 : 2;
  }

  private unitAt(bytes: Buffer, at: number): number {
    return this.encoding === 'utf-16be' ? bytes.readUint16BE(at) : bytes.readUintLE(at, this.unit);
  }

  private skipMark(bytes: Buffer): Buffer {
    const { encoding, markBytes } = sniffEncoding(bytes);
    this.encoding = encoding;
    this.offset = markBytes;
    return bytes.subarray(markBytes);
  }

  /** Takes what it can from the start of a window, and returns how many bytes that was. */
  private take(window: Buffer): number {
    const skipped = this.openBytes === 0 ? this.skippable(window) : 0;
    this.afterCr = false;
    this.offset += skipped;
    if (skipped > 0) return skipped;
    // A line begun earlier ends on its own, so that the rest of the window needs no copying.
    const end = this.openBytes > 0 ? this.firstLineEnd(window) : this.lastLineEnd(window);
    if (end === 0) {
      this.keepOpen(window);
      return window.length;
    }
    this.endLines(window.subarray(0, end));
    this.afterCr = this.unitAt(window, end - this.unit) === CR;
    return end;
  }

  private skippable(window: Buffer): number {
    if (this.afterCr) return this.unitAt(window, 0) === LF ? this.unit : 0;
    if (this.lineCount > 0 || this.encoding !== 'utf-8') return 0;
    let nuls = 0;
    while (window[nuls] === 0) nuls++;
    this.leadingNuls += nuls;
    return nuls;
  }

  private endsLine(window: Buffer, at: number): boolean {
    const unit = this.unitAt(window, at);
    return unit === LF || unit === CR;
  }

  private firstLineEnd(window: Buffer): number {
    const feed = window.indexOf(LF);
    if (feed < 0 && !window.includes(CR)) return 0;
    if (this.encoding === 'utf-8') return (feed < 0 ? window : window.subarray(0, feed)).indexOf(CR) + 1 || feed + 1;
    for (let at = 0; at < window.length; at += this.unit) if (this.endsLine(window, at)) return at + this.unit;
    return 0;
  }

  private lastLineEnd(window: Buffer): number {
    if (this.encoding === 'utf-8') {
      const end = window.lastIndexOf(LF) + 1;
      return end > 0 ? end : window.lastIndexOf(CR) + 1;
    }
    for (let end = window.length; end > 0; end -= this.unit) if (this.endsLine(window, end - this.unit)) return end;
    return 0;
  }

  private keepOpen(bytes: Buffer): void {
    const room = LIMITS.lineBytes - this.openBytes;
    if (room > 0) this.open.push(Buffer.from(bytes.subarray(0, room)));
    this.openBytes += bytes.length;
  }

  private endLines(bytes: Buffer): void {
    const length = this.openBytes + bytes.length;
    const kept = Math.min(length, LIMITS.lineBytes);
    if (kept < length) {
      this.damage = `Line ${this.lineCount + 1} is longer than ${kept / 2 ** 20} MB; only that much of it was read.`;
      this.sink.note(this.damage);
    }
    const block = this.open.length > 0 ? Buffer.concat([...this.open, bytes], kept) : bytes;
    this.blocks.add({ line: this.lineCount, start: this.offset, end: this.offset + kept });
    this.offset += length;
    this.open = [];
    this.openBytes = 0;
    const column = this.lineCount === 0 ? this.leadingNuls : 0;
    this.lineCount = addBlock(this.sink, block, this.encoding ?? 'utf-8', this.lineCount, column);
  }
}
