import type { Page, Spot } from './page';
import { fractionOf } from './ranges';

const PAGE_ROWS = 15;
/** A step sideways, as a part of the range. */
const PAN = 0.25;

export function followKeyboard(page: Page): void {
  /** The focused row, with the mark that was last stepped to on it. */
  function focusedSpot(): Spot | undefined {
    const drawn = page.rows.find(({ element }) => element === document.activeElement);
    return drawn && (page.spot?.drawn === drawn ? page.spot : { drawn, mark: null });
  }

  function stepRow(by: number): void {
    const from = page.rows.findIndex(({ element }) => element === document.activeElement);
    const drawn = page.rows[Math.max(0, Math.min(page.rows.length - 1, from + by))];
    if (!drawn) return;
    for (const { element } of page.rows) element.tabIndex = element === drawn.element ? 0 : -1;
    drawn.element.focus();
    page.point({ drawn, mark: null });
  }

  function stepMark({ drawn, mark }: Spot, by: number): void {
    const last = drawn.marks.length - 1;
    const from = mark ?? (by > 0 ? -1 : last + 1);
    if (last >= 0) page.point({ drawn, mark: Math.max(0, Math.min(last, from + by)) });
  }

  function zoomIn(spot: Spot | undefined): void {
    const mark = spot?.drawn.row.marks[spot.mark ?? -1];
    page.zoom(0.5, mark && page.range ? fractionOf(mark.fromMs, page.range) : 0.5);
  }

  function actionOf({ key, shiftKey }: KeyboardEvent, spot: Spot | undefined): (() => void) | undefined {
    const actions: Readonly<Record<string, (() => void) | undefined>> = {
      ArrowUp: () => stepRow(-1),
      ArrowDown: () => stepRow(1),
      PageUp: () => stepRow(-PAGE_ROWS),
      PageDown: () => stepRow(PAGE_ROWS),
      Home: () => stepRow(-page.rows.length),
      End: () => stepRow(page.rows.length),
      ArrowLeft: shiftKey ? () => page.zoom(1, 0.5 - PAN) : spot && (() => stepMark(spot, -1)),
      ArrowRight: shiftKey ? () => page.zoom(1, 0.5 + PAN) : spot && (() => stepMark(spot, 1)),
      Enter: spot && (() => page.reveal(spot)),
      ' ': spot && (() => page.toggle(spot.drawn)),
      '+': () => zoomIn(spot),
      '=': () => zoomIn(spot),
      '-': () => page.zoom(2),
      f: () => page.focusOnRange(),
      F: () => page.focusOnRange(),
      '0': () => page.ask({ range: null }),
    };
    return actions[key];
  }

  document.addEventListener('keydown', (event) => {
    // Those belong to the editor.
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionOf(event, focusedSpot());
    if (!action) return;
    event.preventDefault();
    action();
  });
}
