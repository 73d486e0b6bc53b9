// Which causes get a row in the Problems panel, and where in the log each stands.
import { partitionPoint } from '../../core/state/sorted';
import type { Mark } from '../../core/text/position';
import type { Cause } from '../../incident/cause';
import type { Severity } from '../../problems/problem';
import { isListed, type Judgement } from '../incident/judgement';

export interface PanelRow {
  readonly cause: Cause;
  readonly mark: Mark;
}

export interface PanelRows {
  /** By rank. */
  readonly rows: readonly PanelRow[];
  /** Those that are over or routine, where there are several. */
  readonly folded: readonly Cause[];
}

export const isBefore = (a: Mark, b: Mark): boolean => (a.line - b.line || a.start - b.start) < 0;

/**
 * The panel sorts by severity and then by position, whatever order it is given. So a cause that would come before a
 * greater one stands at a later repeat of its line, where it has one. What is over or routine in a bundle has
 * no row, since each of hundreds of logs would have one.
 */
export function panelRows({ incident, exposures, path, isBundle }: Judgement): PanelRows {
  const here = [...incident.causes, ...exposures].filter(
    (cause) => cause.path === path && (!isBundle || isListed(cause)),
  );
  const lesser = here.filter((cause) => !isListed(cause));
  const folded = lesser.length > 1 ? lesser : [];
  const placed = new Map<Severity, { readonly first: Mark; readonly last: Mark }>();
  const rows = (folded.length > 0 ? here.filter(isListed) : here).map((cause) => {
    const { first, last } = placed.get(cause.severity) ?? { first: cause.mark, last: cause.mark };
    const mark = markFrom(cause, last) ?? markFrom(cause, first) ?? cause.mark;
    placed.set(cause.severity, { first, last: isBefore(mark, last) ? last : mark });
    return { cause, mark };
  });
  return { rows, folded };
}

function markFrom({ mark, problems: [best] }: Cause, earliest: Mark): Mark | undefined {
  if (!isBefore(mark, earliest)) return mark;
  const repeats = best && best.problem.count > 1 ? best.problem.evidence : [];
  return repeats[partitionPoint(repeats, (repeat) => !isBefore(earliest, repeat))];
}
