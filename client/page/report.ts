// What the report's markup cannot do alone: links into the editor, sorting, copying and the timeline.
import './report.css';
import { element } from './element';
import { connect } from './host';
import { Chart } from './timeline/chart';
import { followKeyboard, followPointer } from './timeline/input';

const main = document.querySelector('main') ?? document.body;
const folds = (): HTMLDetailsElement[] => [...main.querySelectorAll('details')];

const host = connect((message) => {
  if (message.kind === 'report') showReport(message.markup);
  else if (message.kind === 'timeline') chart.show(message.timeline);
  else if (message.kind === 'showTimeline') chart.takeFocus();
  else main.replaceChildren(element('p', 'notice', message.text));
});
const chart = new Chart(host);
let shown = '';

/** A log that grows gets a new report, in which the same things stay open and the timeline keeps the focus. */
function showReport(markup: string): void {
  if (markup === shown && chart.element.isConnected) return;
  shown = markup;
  const wasOpen = new Map(folds().map(({ id, open }) => [id, open]));
  const focused = document.activeElement;
  main.innerHTML = markup;
  for (const fold of folds()) fold.open = wasOpen.get(fold.id) ?? fold.open;
  document.getElementById('timeline')?.append(chart.element);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** Figures start with the largest, and texts with the first. */
function sortBy(heading: HTMLTableCellElement): void {
  const body = heading.closest('table')?.tBodies[0];
  const isFigure = heading.classList.contains('figure');
  const isDescending = heading.ariaSort ? heading.ariaSort === 'ascending' : isFigure;
  for (const other of heading.parentElement?.children ?? []) other.ariaSort = null;
  heading.ariaSort = isDescending ? 'descending' : 'ascending';
  const compare = (a?: HTMLElement, b?: HTMLElement): number =>
    isFigure
      ? Number(a?.dataset.value ?? 0) - Number(b?.dataset.value ?? 0)
      : (a?.textContent ?? '').localeCompare(b?.textContent ?? '', 'en', { numeric: true });
  const column = heading.cellIndex;
  body?.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column]) * (isDescending ? -1 : 1)));
}

main.addEventListener('click', (event) => {
  if (!(event.target instanceof Element)) return;
  const [action, heading] = [event.target.closest('a')?.dataset.action, event.target.closest('th')];
  const copy = event.target.closest('.copy');
  if (action) {
    event.preventDefault();
    // VS Code would take the click for one on a link to the top of the page.
    event.stopPropagation();
    host.send(JSON.parse(action));
  } else if (heading) sortBy(heading);
  else if (copy) {
    const command = copy.previousElementSibling?.textContent ?? '';
    void navigator.clipboard.writeText(command).then(() => copy.replaceChildren('Copied'));
  }
});

// Paper cannot be unfolded. What is over or routine, and the reasons for a rank, stay as the reader has them.
window.addEventListener('beforeprint', () => {
  const opened = folds().filter((fold) => !fold.open && fold.matches('.card > *, .more, .section:not(#folded)'));
  for (const fold of opened) fold.open = true;
  const restore = (): void => {
    for (const fold of opened) fold.open = false;
  };
  window.addEventListener('afterprint', restore, { once: true });
});

followPointer(chart);
followKeyboard(chart);
document.getElementById('timeline')?.append(chart.element);
host.send({ kind: 'ready' });
