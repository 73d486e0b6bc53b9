import { isAscii } from 'node:buffer';
import { BLOCK_BYTES, BLOCK_START, endOfAscii, stage } from './codes';
import { decode, type Encoding, splitLines } from './encoding';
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
