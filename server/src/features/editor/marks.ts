import type { Analysis } from '../../analysis/analysis';
import { type Range, rangeOfMark } from '../../core/text/position';
import type { Severity } from '../../problems/problem';
import type { Marks } from '../../protocol/editor';
import { bySeverity, type Judgement } from '../incident/judgement';

/** More rows than any scrollbar has pixels for a mark. */
const SCROLLBAR_ROWS = 1000;
const MOST_UNTHINNED = 3000;
/** Lines around the visible ones, so that scrolling finds its marks ready. */
const MARGIN = 300;

/** Every occurrence of every problem, to decorate. */
export function marks({ lineCount }: Analysis, { shares }: Judgement, visible: Range): Marks {
  const thinned = shares.reduce((sum, share) => sum + share.evidence.length, 0) > MOST_UNTHINNED;
  const ranges: Record<Severity, Range[]> = { error: [], warning: [], info: [] };
  // A row goes to the worst that is in it.
  const takenRows = new Set<number>();
  const isNear = (line: number): boolean => visible.start.line - MARGIN <= line && line <= visible.end.line + MARGIN;

  for (const { cause, evidence } of shares.toSorted((a, b) => bySeverity(a.cause, b.cause))) {
    for (const occurrence of evidence) {
      if (thinned && !isNear(occurrence.line)) {
        const row = Math.floor((occurrence.line * SCROLLBAR_ROWS) / lineCount);
        if (takenRows.has(row)) continue;
        takenRows.add(row);
      }
      ranges[cause.severity].push(rangeOfMark(occurrence));
    }
  }
  return { ranges, thinned };
}
