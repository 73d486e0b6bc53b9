import { Recent } from '../state/recent';
import { partitionPoint } from '../state/sorted';
import type { ByteSource } from './byte-source';
import { asBuffer, decode, type Encoding, splitLines } from './encoding';
import { MappedText } from './mapped-text';

/** Whole lines from `line` on, and the bytes that hold them. */
export interface Block {
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

export interface LineIndex {
  readonly encoding: Encoding;
  readonly lineCount: number;
  readonly leadingNuls: number;
  readonly blocks: readonly Block[];
}

const CACHED_BLOCKS = 16;

/** Reads lines back from the bytes that a `LineSplitter` indexed. */
export class LineReader {
  private readonly decoded = new Recent<Block, readonly string[]>(CACHED_BLOCKS);

  constructor(
    private readonly index: LineIndex,
    private readonly bytes: ByteSource,
  ) {}

  read(line: number): MappedText {
    const { blocks, leadingNuls } = this.index;
    const block = blocks[partitionPoint(blocks, (candidate) => candidate.line <= line) - 1];
    const text = block && this.linesOf(block)[line - block.line];
    return new MappedText(text ?? '', line, line === 0 ? leadingNuls : 0);
  }

  private linesOf(block: Block): readonly string[] {
    const cached = this.decoded.get(block);
    if (cached) return cached;
    const lines = splitLines(decode(asBuffer(this.bytes.read(block.start, block.end)), this.index.encoding));
    this.decoded.set(block, lines);
    return lines;
  }
}
