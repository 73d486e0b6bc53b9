import type { TimeRange } from '../../../server/src/protocol/logged-time';
import type { Timeline, TimelineQuery } from '../../../server/src/protocol/report';
import { button, element } from '../element';
import type { Host } from '../host';
import { fractionOf, lengthOf, percent, rangeAround, rangeText, ticksIn, timeAt } from './axis';
import { type DrawnRow, drawSection } from './rows';

const COLUMN_PX = 5;
const TICK_PX = 80;
const HINT = 'Point at a mark, or drag to zoom. Keys: arrows, Enter, Space, + − 0, Shift+← →, F';
const NO_TIMES = 'There are no times to draw a timeline from.';
const EMPTY_RANGE = 'Nothing was logged in this range. Press − to zoom out, or 0 for the whole log.';

/** A row, and one of its marks or none. */
export interface Spot {
  readonly drawn: DrawnRow;
  readonly mark: number | null;
}

type Zoom = Pick<TimelineQuery, 'range' | 'opened'>;

/** The timeline on the page, and all that can be done to it. The pointer and the keyboard both call this. */
export class Chart {
  readonly element = element('section', 'chart empty');
  readonly axis = element('div', 'axis');
  readonly band = element('div', 'band');
  /** Those of the sections that are open. */
  rows: readonly DrawnRow[] = [];
  /** What the readout describes. */
  spot: Spot | undefined;

  private readonly body = element('div', 'sections');
  private readonly title = element('span', 'note range');
  private readonly grid = element('div', 'grid');
  private readonly readout = element('p', 'readout');
  /** The sections that the user has opened or closed, by title. */
  private readonly unfolded = new Map<string, boolean>();
  private state: Zoom = { range: null, opened: {} };
  private timeline: Timeline | undefined;
  private wantsFocus = false;

  constructor(private readonly host: Host) {
    const tools = element(
      'div',
      'tools',
      button('+', 'Zoom in (+)', () => this.zoom(0.5)),
      button('−', 'Zoom out (-)', () => this.zoom(2)),
      button('Whole log', 'Show the whole log (0)', () => this.ask({ range: null })),
      host.isEditor ? button('Focus on range', 'Open the records of this range (F)', () => this.focusOnRange()) : '',
    );
    this.element.tabIndex = -1;
    this.readout.role = 'status';
    const heading = element('div', 'heading', element('h2', '', 'Timeline ', this.title), tools);
    this.element.append(this.grid, element('div', 'top', heading, this.axis), this.body, this.band, this.readout);
    // It also fires when the chart is put on the page, which makes the first query.
    new ResizeObserver(() => requestAnimationFrame(() => this.ask())).observe(this.axis);
  }

  /** The range that was last asked for, so that keys pressed in a row add up. */
  get range(): TimeRange | undefined {
    return this.state.range ?? this.timeline?.extent;
  }

  ask(change: Partial<Zoom> = {}): void {
    this.state = { ...this.state, ...change };
    this.host.send({ kind: 'query', query: { ...this.state, columns: this.axis.clientWidth / COLUMN_PX } });
  }

  /** Now, or as soon as there is a timeline. */
  takeFocus(): void {
    this.wantsFocus = true;
    this.ask();
  }

  show(timeline: Timeline | null): void {
    const hadFocus =
      this.wantsFocus || this.body.contains(document.activeElement) || this.element === document.activeElement;
    this.element.classList.toggle('empty', !timeline);
    if (timeline) this.draw(timeline, hadFocus);
    else this.body.replaceChildren(element('p', 'notice', NO_TIMES));
    if (this.wantsFocus) this.element.scrollIntoView();
    this.wantsFocus = false;
  }

  private draw(timeline: Timeline, hasFocus: boolean): void {
    const { range, dates, sections } = timeline;
    const focusedKey = this.rows.find((drawn) => drawn.element === document.activeElement)?.row.key;
    const { spot } = this;
    const plot = { range, widthPx: this.axis.clientWidth };
    const drawn = sections.map((section) => {
      const isOpen = this.unfolded.get(section.title) ?? !section.isFolded;
      return drawSection(section, plot, isOpen, () => {
        this.unfolded.set(section.title, !isOpen);
        this.draw(timeline, false);
        this.body.querySelectorAll('button')[sections.indexOf(section)]?.focus();
      });
    });
    this.timeline = timeline;
    this.rows = drawn.flatMap(({ rows }) => rows);
    this.title.textContent = rangeText(range, dates);
    const isEmpty = sections.every(({ rows }) => rows.every(({ marks }) => marks.length === 0));
    const notice = isEmpty ? [element('p', 'notice', EMPTY_RANGE)] : [];
    this.body.replaceChildren(...notice, ...drawn.map((section) => section.element));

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
    // Without a row the chart itself keeps the focus, so that its keys still work.
    if (hasFocus) (focused?.element ?? this.element).focus({ preventScroll: true });
    this.point(spot && focused && spot.drawn.row.key === focusedKey ? carriedOver(spot, focused) : undefined);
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
    if (line === null) return;
    const start = { line, character: 0 };
    this.host.send({ kind: 'reveal', uri: (row.marks[spot.mark ?? -1] ?? row).uri, range: { start, end: start } });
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
    if (this.range) this.host.send({ kind: 'focus', range: this.range });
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
