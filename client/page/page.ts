import type { TimeRange } from '../../server/src/protocol/logged-time';
import type { Timeline } from '../../server/src/protocol/timeline';
import { element } from './element';
import { host, type PageState } from './host';
import { fractionOf, lengthOf, percent, rangeAround, timeAt } from './ranges';
import { type DrawnRow, drawSection } from './rows';
import { rangeText, ticksIn } from './ticks';

const COLUMN_PX = 5;
const TICK_PX = 80;
const HINT = 'Click a mark, or drag to zoom. Keys: arrows, Enter, Space, + − 0, Shift+← →, F';
const EMPTY_RANGE = 'Nothing was logged in this range. Press − to zoom out, or 0 for the whole log.';

/** A row, and one of its marks or none. */
export interface Spot {
  readonly drawn: DrawnRow;
  readonly mark: number | null;
}

/** What is on the page, and all that can be done to it. The pointer and the keyboard both call this. */
export class Page {
  readonly tools = element('div', 'tools');
  readonly axis = element('div', 'axis');
  readonly body = element('main', '');
  readonly band = element('div', 'band');
  rows: readonly DrawnRow[] = [];
  /** What the readout describes. */
  spot: Spot | undefined;

  private readonly title = element('h1', '');
  private readonly grid = element('div', 'grid');
  private readonly readout = element('footer', '', 'Reading the log…');
  private state: PageState = host.getState() ?? { range: null, opened: {} };
  private timeline: Timeline | undefined;

  constructor() {
    this.readout.role = 'status';
    const header = element('header', '', element('div', 'heading', this.title, this.tools), this.axis);
    document.body.append(this.grid, header, this.body, this.band, this.readout);
  }

  /** The range that was last asked for, so that keys pressed in a row add up. */
  get range(): TimeRange | undefined {
    return this.state.range ?? this.timeline?.extent;
  }

  ask(change: Partial<PageState> = {}): void {
    this.state = { ...this.state, ...change };
    host.setState(this.state);
    host.postMessage({ kind: 'query', query: { ...this.state, columns: this.axis.clientWidth / COLUMN_PX } });
  }

  show(timeline: Timeline): void {
    const { range, dates, sections } = timeline;
    const focusedKey = this.rows.find((drawn) => drawn.element === document.activeElement)?.row.key;
    const { spot } = this;
    const plot = { range, widthPx: this.axis.clientWidth };
    const drawn = sections.map((section) => drawSection(section, plot));
    this.timeline = timeline;
    this.rows = drawn.flatMap(({ rows }) => rows);
    this.title.textContent = rangeText(range, dates);
    const isEmpty = this.rows.every(({ marks }) => marks.length === 0);
    const notice = isEmpty ? [element('p', 'notice', EMPTY_RANGE)] : [];
    this.body.replaceChildren(...notice, ...drawn.map((section) => section.element));
    document.body.classList.remove('empty');

    const ticks = ticksIn(range, plot.widthPx / TICK_PX, dates);
    const at = (ms: number, ...text: string[]): HTMLElement => {
      const tick = element('span', '', ...text);
      tick.style.left = percent(fractionOf(ms, range));
      return tick;
    };
    this.axis.replaceChildren(...ticks.map(({ ms, text }) => at(ms, text)));
    this.grid.replaceChildren(...ticks.map(({ ms }) => at(ms)));

    const focused = this.rows.find(({ row }) => row.key === focusedKey) ?? this.rows[0];
    if (focused) focused.element.tabIndex = 0;
    if (focusedKey !== undefined) focused?.element.focus({ preventScroll: true });
    this.point(spot && focused && spot.drawn.row.key === focusedKey ? carriedOver(spot, focused) : undefined);
  }

  showNotice(text: string): void {
    this.rows = [];
    this.body.replaceChildren(element('p', 'notice', text));
    document.body.classList.add('empty');
  }

  point(spot: Spot | undefined): void {
    this.spot?.drawn.marks[this.spot.mark ?? -1]?.classList.remove('current');
    this.spot = spot;
    spot?.drawn.marks[spot.mark ?? -1]?.classList.add('current');
    this.readout.replaceChildren(...(spot ? describe(spot) : [element('span', 'note', HINT)]));
  }

  reveal(spot: Spot): void {
    const line = lineOf(spot);
    const { row } = spot.drawn;
    if (line !== null) host.postMessage({ kind: 'reveal', line, uri: (row.marks[spot.mark ?? -1] ?? row).uri });
  }

  toggle({ row: { key, nesting } }: DrawnRow): void {
    if (nesting !== 'open' && nesting !== 'closed') return;
    this.ask({ opened: { ...this.state.opened, [key]: nesting === 'closed' } });
  }

  /** Shows `factor` times the present length, around a place given as a fraction of it. */
  zoom(factor: number, middle: number = 0.5): void {
    const { range, timeline } = this;
    if (!range || !timeline) return;
    this.ask({ range: rangeAround(timeAt(middle, range), factor * lengthOf(range), timeline.extent) });
  }

  focusOnRange(): void {
    if (this.range) host.postMessage({ kind: 'focus', range: this.range });
  }
}

/** The mark that now holds a spot's line, so that the keyboard keeps its place through a zoom or a refresh. */
function carriedOver(spot: Spot, drawn: DrawnRow): Spot {
  const before = spot.drawn.row.marks[spot.mark ?? -1];
  const mark = drawn.row.marks.findIndex(({ line, uri }) => line === before?.line && uri === before.uri);
  return { drawn, mark: mark < 0 ? null : mark };
}

function lineOf({ drawn: { row }, mark }: Spot): number | null {
  return row.marks[mark ?? -1]?.line ?? row.line;
}

function describe(spot: Spot): (Node | string)[] {
  const { row } = spot.drawn;
  const line = lineOf(spot);
  const facts = [row.marks[spot.mark ?? -1]?.title ?? row.detail];
  if (line !== null) facts.push(`line ${(line + 1).toLocaleString('en-US')}`);
  return [element('strong', '', row.label), ` ${facts.join(' · ')}`];
}
