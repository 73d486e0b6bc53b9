// An overview as tables for people. The terminal and the report show the same.
import { formatDuration } from '../../core/text/duration';
import { formatNumber, listOf } from '../../core/text/phrases';
import type { FleetState, Overview, Pattern, Place, RequestFigures } from '../../protocol/overview';

interface Cell {
  readonly text: string;
  /** What a figure sorts by. */
  readonly value?: number;
}

export interface Table {
  readonly name: keyof Overview['omitted'];
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (Partial<Place> & { readonly cells: readonly Cell[]; readonly query?: string })[];
  readonly omitted: number;
}

type Columns<Row> = Readonly<Record<string, (row: Row) => Cell | string | null>>;

const counted = (value: number): Cell => ({ text: value > 0 ? formatNumber(value) : '', value });
const lasting = (ms: number | null): Cell => ({ text: ms === null ? '' : formatDuration(ms), value: ms ?? 0 });

function namesOf(names: readonly string[], count: number = names.length): string {
  return count > names.length
    ? `${names.join(', ')} and ${formatNumber(count - names.length)} more`
    : listOf(names, count);
}

function outliersOf({ outliers, outlierCount }: FleetState): string {
  const names = outliers.map(({ minion, ms }) => `${minion} (${formatDuration(ms)})`);
  return namesOf(names, outlierCount);
}

const PATTERN: Columns<Pattern> = {
  Count: ({ count }) => counted(count),
  Share: ({ share }) => ({ text: share < 0.005 ? '' : `${Math.round(100 * share)}%`, value: share }),
  Level: ({ level }) => level,
  Source: ({ source }) => source,
  First: ({ first }) => first,
  Last: ({ last, count }) => (count > 1 ? last : null),
  Template: ({ template }) => template,
};

const FIGURES: Columns<RequestFigures> = {
  Count: ({ count }) => counted(count),
  Errors: ({ errors }) => counted(errors),
  p50: ({ p50Ms }) => lasting(p50Ms),
  p95: ({ p95Ms }) => lasting(p95Ms),
  Max: ({ maxMs }) => lasting(maxMs),
  Throttled: ({ throttledMs }) => lasting(throttledMs || null),
};

/** A table without rows is left out, and so is a column without text. */
export function tablesOf(overview: Overview): Table[] {
  function tableOf<Row extends object>(
    name: Table['name'],
    title: string,
    items: readonly (Row & Partial<Place> & { readonly query?: string })[],
    columns: Columns<Row>,
  ): Table {
    const cellOf = (cell: Cell | string | null): Cell =>
      cell && typeof cell === 'object' ? cell : { text: cell ?? '' };
    const used = Object.entries(columns).filter(([, read]) => items.some((item) => cellOf(read(item)).text !== ''));
    const rows = items.map((item) => ({
      cells: used.map(([, read]) => cellOf(read(item))),
      ...(item.path !== undefined && item.line !== undefined && { path: item.path, line: item.line }),
      ...(item.query !== undefined && { query: item.query }),
    }));
    return { name, title, columns: used.map(([heading]) => heading), rows, omitted: overview.omitted[name] };
  }
  return [
    tableOf('components', 'What runs', overview.inventory.components, {
      Kind: ({ kind }) => kind,
      Count: ({ count }) => (count > 1 ? counted(count) : null),
      Version: ({ version }) => version,
      Name: ({ names, count, facts }) =>
        [namesOf(names, count), ...Object.entries(facts).map((fact) => fact.join(' '))].join('; '),
    }),
    tableOf('changes', 'What changed', overview.changes, { Time: ({ time }) => time, Change: ({ text }) => text }),
    tableOf('patterns', 'Most frequent messages', overview.patterns, PATTERN),
    tableOf('errorPatterns', 'Errors that several messages share', overview.errorPatterns, PATTERN),
    tableOf('newPatterns', 'Messages that first appear near the failure', overview.newPatterns, PATTERN),
    tableOf('rarePatterns', 'Rare messages', overview.rarePatterns, PATTERN),
    tableOf('requests', 'Requests', overview.requests, {
      Verb: ({ verb }) => verb,
      Resource: ({ resource }) => resource,
      ...FIGURES,
    }),
    tableOf('clients', 'Requests by client', overview.clients, { Client: ({ client }) => client, ...FIGURES }),
    tableOf('states', 'States', overview.states, {
      State: ({ id }) => id,
      Function: (state) => state.function,
      Minions: ({ minions }) => counted(minions),
      Failed: ({ failed }) => counted(failed),
      Blocked: ({ blocked }) => counted(blocked),
      Changed: ({ changed }) => counted(changed),
      'Would change': ({ wouldChange }) => counted(wouldChange),
      Median: ({ medianMs }) => lasting(medianMs),
      Max: ({ maxMs }) => lasting(maxMs),
      Outliers: outliersOf,
    }),
    tableOf('minions', 'Minions by outcome', overview.minions, {
      Count: ({ count }) => counted(count),
      Outcome: ({ outcome, states }) => (states.length > 0 ? `${outcome}: ${listOf(states)}` : outcome),
      Minions: ({ names, count }) => namesOf(names, count),
    }),
  ].filter(({ rows }) => rows.length > 0);
}

/** `The logs cover 2026-01-05 11:12:06 to 2026-01-05 11:40:00.`, or nothing. */
export function periodText({ inventory: { from, to, taken } }: Overview): string {
  return [from && `The logs cover ${from} to ${to}.`, taken && `The bundle was taken at ${taken}.`]
    .filter(Boolean)
    .join(' ');
}
