import type { TimeRange } from '../../../server/src/protocol/logged-time';
import type { TimelineMark, TimelineRow, TimelineSection } from '../../../server/src/protocol/report';
import { button, element } from '../element';
import { fractionOf, percent } from './axis';

/** The width that a caption such as `2m40s` needs. */
const CAPTION_PX = 34;

export interface DrawnRow {
  readonly row: TimelineRow;
  readonly element: HTMLElement;
  /** One for each of the row's marks. */
  readonly marks: readonly HTMLElement[];
}

interface Plot {
  readonly range: TimeRange;
  readonly widthPx: number;
}

export function drawSection(
  section: TimelineSection,
  plot: Plot,
  isOpen: boolean,
  toggle: () => void,
): { element: HTMLElement; rows: DrawnRow[] } {
  const rows = isOpen ? section.rows.map((row) => drawRow(row, plot)) : [];
  const list = element('div', '', ...rows.map((row) => row.element));
  list.role = 'tree';
  list.ariaLabel = section.title;
  const fold = button(section.title, '', toggle);
  fold.ariaExpanded = String(isOpen);
  const heading = element('h4', '', fold, element('span', 'note', section.note));
  return { element: element('section', section.kind, heading, list), rows };
}

function drawRow(row: TimelineRow, plot: Plot): DrawnRow {
  const { label, detail, badge, nesting } = row;
  const marks = row.marks.map((mark, index) => drawMark(mark, row.marks[index + 1], plot));
  const name = element(
    'div',
    'label',
    element('span', 'twisty'),
    element('span', 'sign'),
    element('span', 'name', label),
  );
  name.title = label;
  const facts = element('div', 'detail', detail);
  facts.title = detail;
  const drawn = element('div', `row ${badge} ${nesting ?? ''}`, name, facts, element('div', 'track', ...marks));
  drawn.role = 'treeitem';
  drawn.tabIndex = -1;
  drawn.ariaLabel = `${label}, ${detail}`;
  drawn.ariaLevel = nesting === 'child' ? '2' : '1';
  if (nesting === 'open' || nesting === 'closed') drawn.ariaExpanded = String(nesting === 'open');
  return { row, element: drawn, marks };
}

function drawMark(mark: TimelineMark, next: TimelineMark | undefined, { range, widthPx }: Plot): HTMLElement {
  const from = Math.max(0, fractionOf(mark.fromMs, range));
  // Whatever comes next ends a wait, and one that is logged twice is not drawn twice as dark.
  const to = Math.min(1, fractionOf(Math.min(mark.toMs, next?.fromMs ?? mark.toMs), range));
  const roomPx = (to - from) * widthPx;
  const drawn = element('div', `mark ${mark.shape} ${mark.badge}`, roomPx >= CAPTION_PX ? (mark.caption ?? '') : '');
  drawn.style.left = percent(from);
  if (mark.toMs > mark.fromMs) drawn.style.width = percent(to - from);
  if (mark.height !== undefined) drawn.style.height = percent(mark.height);
  return drawn;
}
