import { type TimeRange, timeText } from '../../protocol/logged-time';
import type { TimelineQuery } from '../../protocol/report';

const MOST_COLUMNS = 400;

/** A log of one instant still needs a width. */
export function widened(extent: TimeRange | undefined): TimeRange | undefined {
  return extent && extent.toMs - extent.fromMs < 1 ? { fromMs: extent.fromMs, toMs: extent.fromMs + 1000 } : extent;
}

export function scaleFor({ range, columns }: TimelineQuery, extent: TimeRange): Scale {
  return new Scale(range ?? extent, Math.max(1, Math.min(MOST_COLUMNS, Math.round(columns))));
}

/** A range of time cut into columns, each of which gets at most one mark of a kind. */
export class Scale implements TimeRange {
  readonly fromMs: number;
  readonly toMs: number;
  readonly columnMs: number;

  constructor(
    { fromMs, toMs }: TimeRange,
    readonly columns: number,
  ) {
    this.fromMs = fromMs;
    this.toMs = toMs;
    this.columnMs = (toMs - fromMs) / columns;
  }

  touches(fromMs: number, toMs: number = fromMs): boolean {
    return fromMs <= this.toMs && toMs >= this.fromMs;
  }

  /** -1 before the range. */
  columnOf(ms: number): number {
    return ms < this.fromMs ? -1 : Math.min(this.columns - 1, Math.floor((ms - this.fromMs) / this.columnMs));
  }

  rangeOf(column: number): TimeRange {
    return { fromMs: this.fromMs + column * this.columnMs, toMs: this.fromMs + (column + 1) * this.columnMs };
  }

  timeText(ms: number): string {
    return timeText(ms, this.columnMs);
  }
}
