// A bar for each request, job and state.

import { abridge, formatNumber } from '../../core/text/phrases';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import type { Job, State } from '../../domains/salt/job';
import { spanOver } from '../../incident/clocks';
import type { Badge } from '../../protocol/editor';
import type { TimeRange } from '../../protocol/logged-time';
import type { TimelineQuery, TimelineRow, TimelineSection } from '../../protocol/report';
import * as labels from '../labels';
import type { Scale } from './scale';

const MOST_ROWS = 300;
/** A longer list would push the rest of the report out of sight. */
export const MOST_OPEN_ROWS = 20;
/** With no more jobs than this in the range, their states show unasked. */
const MOST_OPEN_JOBS = 3;

interface Timed<T> extends TimeRange {
  readonly item: T;
  readonly badge: Badge;
}

interface Wording {
  readonly kind: 'request' | 'job' | 'state';
  readonly label: string;
  /** A word or two, beside the label. */
  readonly verdict: string;
  /** All that there is to say, for the readout. */
  readonly facts: string;
}

export function requestSection(exchanges: readonly Exchange[], scale: Scale): TimelineSection {
  const all = inRange(exchanges, timesOfExchange, labels.requestBadge, scale);
  const rows = notable(all).map((timed) => {
    const { item } = timed;
    const [label, verdict] = [labels.requestTarget(item), labels.responseStatus(item)];
    const facts = labels.joinFacts(labels.requestResult(item), labels.requestName(item));
    return barRow(timed, { kind: 'request', label, verdict, facts }, scale);
  });
  return sectionOf('Requests', all.length, rows);
}

function sectionOf(title: string, count: number, rows: readonly TimelineRow[]): TimelineSection {
  return { kind: 'waterfall', title, note: noteOn(count), isFolded: rows.length > MOST_OPEN_ROWS, rows };
}

export function jobSection(jobs: readonly Job[], opened: TimelineQuery['opened'], scale: Scale): TimelineSection {
  const work = jobs.filter((job) => !job.routine);
  const all = inRange(work, timesOfJob, labels.jobBadge, scale);
  const rows = notable(all).flatMap((timed): TimelineRow[] => {
    const job = timed.item;
    const label = labels.joinFacts(abridge(job.source), labels.jobName(job));
    const facts = labels.joinFacts(labels.jobResult(job), job.jid, job.guessed && 'guessed');
    const row = barRow(timed, { kind: 'job', label, verdict: job.outcome, facts }, scale);
    if (!job.states.some((state) => state.startMs !== null)) return [row];
    const isOpen = opened[row.key] ?? all.length <= MOST_OPEN_JOBS;
    return isOpen ? [{ ...row, nesting: 'open' }, ...stateRows(job.states, scale)] : [{ ...row, nesting: 'closed' }];
  });
  return sectionOf('Jobs', all.length, rows);
}

function stateRows(states: readonly State[], scale: Scale): TimelineRow[] {
  const all = inRange(states, timesOfState, labels.stateBadge, scale);
  const rows = notable(all).map((timed) => {
    const { item } = timed;
    const facts = labels.joinFacts(labels.stateResult(item), abridge(item.function ?? ''));
    const [label, verdict] = [labels.stateName(item), labels.stateVerdict(item)];
    return barRow(timed, { kind: 'state', label, verdict, facts }, scale);
  });
  const [first] = rows;
  if (first && rows.length < all.length) {
    const [key, detail] = [`more ${first.key}`, noteOn(all.length)];
    rows.push({ key, label: 'States', detail, badge: 'neutral', line: null, marks: [] });
  }
  return rows.map((row) => ({ ...row, nesting: 'child' }));
}

function inRange<T>(
  items: readonly T[],
  timesOf: (item: T) => TimeRange | undefined,
  badgeOf: (item: T) => Badge,
  scale: Scale,
): Timed<T>[] {
  const found: Timed<T>[] = [];
  for (const item of items) {
    const times = timesOf(item);
    if (!times || !scale.touches(times.fromMs, times.toMs)) continue;
    found.push({ fromMs: times.fromMs, toMs: times.toMs, item, badge: badgeOf(item) });
  }
  return found;
}

/** As many as fit, in order of their start: the failed, then the slowest. */
function notable<T>(all: readonly Timed<T>[]): Timed<T>[] {
  const failed = ({ badge }: Timed<T>): number => Number(labels.isFailure(badge));
  return all
    .toSorted((a, b) => failed(b) - failed(a) || b.toMs - b.fromMs - (a.toMs - a.fromMs))
    .slice(0, MOST_ROWS)
    .sort((a, b) => a.fromMs - b.fromMs);
}

function noteOn(count: number): string {
  const all = formatNumber(count);
  return count > MOST_ROWS ? `${MOST_ROWS} of ${all}, the failed and the slowest; zoom in for the others` : all;
}

function barRow(
  { fromMs, toMs, badge, item }: Timed<Exchange | Job | State>,
  { kind, label, verdict, facts }: Wording,
  scale: Scale,
): TimelineRow {
  const { line } = item;
  const title = labels.joinFacts(scale.timeText(fromMs), facts);
  const detail = labels.joinFacts(verdict, labels.durationOf(item), 'guessed' in item && item.guessed && 'guessed');
  const marks = [{ fromMs, toMs, shape: 'bar', badge, line, title } as const];
  return { key: `${kind} ${line}`, label, detail, badge, line, marks };
}

export function timesOfExchange({ time, ms, line, responseLine }: Exchange): TimeRange | undefined {
  if (!time) return undefined;
  // A response that stands alone is logged when it ends.
  const fromMs = line === responseLine ? time.ms - (ms ?? 0) : time.ms;
  return { fromMs, toMs: fromMs + (ms ?? 0) };
}

function timesOfState({ startMs, ms }: State): TimeRange | undefined {
  return startMs === null ? undefined : { fromMs: startMs, toMs: startMs + (ms ?? 0) };
}

/** Terminal output has times only in its states, and a job that was cut off lasts as far as its last state. */
export function timesOfJob({ time, ms, states }: Job): TimeRange | undefined {
  const own = time ? [{ fromMs: time.ms, toMs: time.ms + (ms ?? 0) }] : [];
  return spanOver([...own, ...states.map(timesOfState)]);
}
