import type { Bytes } from '../bytes';
import { byteOfFullRow, offsetOfFullRow, ROW_BYTES, type Row } from './row';

/** A list of lines, or a view of one that spares its copy. */
export type Lines = Pick<readonly string[], 'length' | 'at'>;

/** The bytes of a hexdump, reading only those that are asked for. A row that is out of step holds none. */
export class LazyBytes implements Bytes {
  private rowIndex = -1;
  /** The current row if it is as Go wrote it, so that each byte has its column. Any other is read whole. */
  private fullRow: string | undefined = undefined;
  private count = 0;

  constructor(
    private readonly lines: Lines,
    readonly length: number,
    /** Room to read rows in, which nothing else may use meanwhile. */
    private readonly row: Row,
  ) {}

  at(offset: number): number | undefined {
    if (offset >= this.length) return undefined;
    if (offset >>> 4 !== this.rowIndex) this.moveTo(offset >>> 4);
    const column = offset % ROW_BYTES;
    if (this.fullRow !== undefined) return byteOfFullRow(this.fullRow, column);
    return column < this.count ? this.row.bytes[column] : undefined;
  }

  private moveTo(rowIndex: number): void {
    const text = this.lines.at(rowIndex) ?? '';
    const offset = rowIndex * ROW_BYTES;
    this.rowIndex = rowIndex;
    this.fullRow = offsetOfFullRow(text) === offset ? text : undefined;
    if (this.fullRow === undefined) this.count = this.row.read(text) && this.row.offset === offset ? this.row.count : 0;
  }
}
