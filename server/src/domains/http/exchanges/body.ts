import type { BodyPeek } from '../../../bodies/peek';
import type { LineSpan } from '../../../core/text/position';

/** A request or response body. Its span is its own text: for a hexdump, the first and last row. */
export interface Body extends BodyPeek, LineSpan {
  /** The first line of the record that announces it. */
  readonly recordLine: number;
  /** Null for rows that nothing announces. */
  readonly direction: 'request' | 'response' | null;
  readonly source: string;
}
