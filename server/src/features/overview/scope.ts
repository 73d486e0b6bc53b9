import { hasDate } from '../../core/records/clock';
import type { Mark } from '../../core/text/position';
import { DOMAINS } from '../../domains/registry';
import { type Incident, isAlarm, type NamedDigest } from '../../incident/cause';
import { History, type PlacedLog } from '../../incident/history';
import type { Overview, Place, Time } from '../../protocol/overview';
import { quoteBriefly } from '../../secrets/quote';

const NONE_OMITTED = {
  components: 0,
  changes: 0,
  patterns: 0,
  errorPatterns: 0,
  newPatterns: 0,
  rarePatterns: 0,
  requests: 0,
  clients: 0,
  states: 0,
  minions: 0,
};

export const placeOf = ({ path }: NamedDigest, { line }: Pick<Mark, 'line'>): Place => ({ path, line: line + 1 });

export const sumOf = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + of(item), 0);

export const timeText = (ms: number, from: number = 0): Time =>
  new Date(ms).toISOString().replace('T', ' ').slice(from, 19);

/** Salt's terminal output has only times of day, which the clock puts on an assumed date. */
const givesDates = ({ digest: { dated, profile } }: NamedDigest): boolean =>
  dated || (profile?.messages ?? []).some(({ first }) => first && hasDate(first));

/** What all sections of an overview are made from: the logs on one axis of time, and the limit of a list. */
export class Scope {
  readonly history: History;
  /** The files that are no logs. */
  readonly others: readonly NamedDigest[];
  readonly logsWithDates: ReadonlySet<PlacedLog>;
  /** When the first cause began. */
  readonly onsetMs: number | undefined;
  /** How many rows the limit has left out of each section so far. */
  readonly omitted = { ...NONE_OMITTED };
  private readonly hasYear: boolean;

  constructor(
    logs: readonly NamedDigest[],
    readonly incident: Incident,
    readonly limit: number,
  ) {
    this.history = new History(
      logs.filter(({ digest }) => digest.recognised),
      DOMAINS,
    );
    this.others = logs.filter(({ digest }) => !digest.recognised);
    this.logsWithDates = new Set(this.history.logs.filter(givesDates));
    this.hasYear = this.history.logs.some(({ digest }) => digest.dated);
    const shifts = new Map(this.history.logs.map(({ path, shiftMs }) => [path, shiftMs]));
    const starts = (incident.causes.find(isAlarm)?.problems ?? []).flatMap(({ path, problem: { first } }) =>
      first ? first.ms + (shifts.get(path) ?? 0) : [],
    );
    this.onsetMs = starts.sort((a, b) => a - b)[0];
  }

  /** `ms` is on the incident's axis, and `log` tells of it. */
  timeOf(log: PlacedLog, ms: number | null | undefined): Time | null {
    if (typeof ms !== 'number') return null;
    return timeText(ms, this.logsWithDates.has(log) ? (this.hasYear ? 0 : 5) : 11);
  }

  /** Rows are made only for what is listed, since masking their texts costs more than all the counting. */
  list<Item, Row>(section: keyof Overview['omitted'], items: readonly Item[], rowOf: (item: Item) => Row): Row[] {
    this.omitted[section] = Math.max(0, items.length - this.limit);
    return items.slice(0, this.limit).map((item) => rowOf(item));
  }

  names(all: readonly string[]): string[] {
    return all.slice(0, this.limit).map((name) => quoteBriefly(name));
  }
}
