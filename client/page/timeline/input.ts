// What the pointer and the keyboard do to the chart.

import { fractionOf } from './axis';
import type { Chart, Spot } from './chart';

/** A press that moves less than this is a click. */
const DRAG_PX = 5;

export function followPointer(chart: Chart): void {
  let pressedAt: number | undefined;
  let isDragging = false;

  const fractionAt = (x: number): number => {
    const { left, width } = chart.axis.getBoundingClientRect();
    return Math.max(0, Math.min(1, (x - left) / width));
  };
  const isIn = ({ target }: Event, selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;

  /** On a track the nearest mark counts, since most are too thin to hit. */
  function spotOf(event: MouseEvent): Spot | undefined {
    const { range } = chart;
    const hit = event.target instanceof Element ? event.target.closest('.row') : null;
    const drawn = chart.rows.find(({ element }) => element === hit);
    if (!drawn || !range) return undefined;
    if (!isIn(event, '.track') || drawn.marks.length === 0) return { drawn, mark: null };
    const at = fractionAt(event.clientX);
    const distances = drawn.row.marks.map(({ shape, fromMs, toMs }) =>
      Math.abs(at - fractionOf(shape === 'column' ? (fromMs + toMs) / 2 : fromMs, range)),
    );
    return { drawn, mark: distances.indexOf(Math.min(...distances)) };
  }

  function stop(): void {
    pressedAt = undefined;
    isDragging = false;
    chart.band.style.display = 'none';
  }

  chart.element.addEventListener('pointerdown', (event) => {
    stop();
    if (event.button === 0 && isIn(event, '.track, .axis')) pressedAt = event.clientX;
  });

  chart.element.addEventListener('pointermove', (event) => {
    if (pressedAt === undefined || (!isDragging && Math.abs(event.clientX - pressedAt) < DRAG_PX)) {
      return chart.point(spotOf(event));
    }
    isDragging = true;
    chart.element.setPointerCapture(event.pointerId);
    const [left, width] = [
      Math.min(pressedAt, event.clientX) - chart.element.getBoundingClientRect().left,
      Math.abs(event.clientX - pressedAt),
    ];
    Object.assign(chart.band.style, { display: 'block', left: `${left}px`, width: `${width}px` });
  });

  chart.element.addEventListener('pointerup', (event) => {
    const spot = event.button === 0 ? spotOf(event) : undefined;
    if (isDragging && pressedAt !== undefined) {
      const [from, to] = [fractionAt(pressedAt), fractionAt(event.clientX)];
      chart.zoom(Math.abs(to - from), (from + to) / 2);
    } else if (spot && isIn(event, '.twisty')) chart.toggle(spot.drawn);
    else if (spot) chart.reveal(spot);
    stop();
  });

  chart.element.addEventListener('pointercancel', stop);
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && stop());
}

const PAGE_ROWS = 15;
/** A step sideways, as a part of the range. */
const PAN = 0.25;

export function followKeyboard(chart: Chart): void {
  /** The focused row, with the mark that was last stepped to on it. */
  function focusedSpot(): Spot | undefined {
    const drawn = chart.rows.find(({ element }) => element === document.activeElement);
    return drawn && (chart.spot?.drawn === drawn ? chart.spot : { drawn, mark: null });
  }

  function stepRow(by: number): void {
    const from = chart.rows.findIndex(({ element }) => element === document.activeElement);
    const drawn = chart.rows[Math.max(0, Math.min(chart.rows.length - 1, from + by))];
    if (!drawn) return;
    for (const { element } of chart.rows) element.tabIndex = element === drawn.element ? 0 : -1;
    drawn.element.focus();
    chart.point({ drawn, mark: null });
  }

  function stepMark({ drawn, mark }: Spot, by: number): void {
    const last = drawn.marks.length - 1;
    const from = mark ?? (by > 0 ? -1 : last + 1);
    if (last >= 0) chart.point({ drawn, mark: Math.max(0, Math.min(last, from + by)) });
  }

  function zoomIn(spot: Spot | undefined): void {
    const mark = spot?.drawn.row.marks[spot.mark ?? -1];
    chart.zoom(0.5, mark && chart.range ? fractionOf(mark.fromMs, chart.range) : 0.5);
  }

  function actionOf({ key, shiftKey }: KeyboardEvent, spot: Spot | undefined): (() => void) | undefined {
    const actions: Readonly<Record<string, (() => void) | undefined>> = {
      ArrowUp: () => stepRow(-1),
      ArrowDown: () => stepRow(1),
      PageUp: () => stepRow(-PAGE_ROWS),
      PageDown: () => stepRow(PAGE_ROWS),
      Home: () => stepRow(-chart.rows.length),
      End: () => stepRow(chart.rows.length),
      ArrowLeft: shiftKey ? () => chart.zoom(1, 0.5 - PAN) : spot && (() => stepMark(spot, -1)),
      ArrowRight: shiftKey ? () => chart.zoom(1, 0.5 + PAN) : spot && (() => stepMark(spot, 1)),
      Enter: spot && (() => chart.reveal(spot)),
      ' ': spot && (() => chart.toggle(spot.drawn)),
      '+': () => zoomIn(spot),
      '=': () => zoomIn(spot),
      '-': () => chart.zoom(2),
      f: () => chart.focusOnRange(),
      F: () => chart.focusOnRange(),
      '0': () => chart.ask({ range: null }),
    };
    return actions[key];
  }

  chart.element.addEventListener('keydown', (event) => {
    // Those belong to the editor.
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionOf(event, focusedSpot());
    if (!action) return;
    event.preventDefault();
    action();
  });
}
