// What stands at a place in a log.

import type { Analysis } from '../analysis/analysis';
import { partitionPoint } from '../core/state/sorted';
import type { Position } from '../core/text/position';
import type { Exchange } from '../domains/http/exchanges/exchange';
import type { JidMention, Job, State } from '../domains/salt/job';
import type { Occurrence, Problem } from '../problems/problem';
import type { CauseInLog, Judgement } from './incident/judgement';
import { markHas, spanHas } from './ranges';

/** How many others may start while a job or an exchange lasts. It keeps a miss as cheap in a huge log as in a small one. */
const MOST_IN_FLIGHT = 10_000;

/** The items of a sorted list that start in a range of lines. */
export function startingIn<T extends { readonly line: number }>(
  items: readonly T[],
  line: number,
  endLine: number,
): T[] {
  return items.slice(
    partitionPoint(items, (item) => item.line < line),
    partitionPoint(items, (item) => item.line <= endLine),
  );
}

export function jidAt({ jidMentions }: Analysis, position: Position): JidMention | undefined {
  return startingIn(jidMentions, position.line, position.line).find((mention) => markHas(mention, position));
}

export interface CauseAt extends CauseInLog {
  /** The problem that stands there. */
  readonly problem: Problem;
  readonly occurrence: Occurrence;
}

export function causesAt({ causesInLog }: Judgement, position: Position): CauseAt[] {
  return causesInLog.flatMap((found) => {
    for (const problem of found.problems) {
      const onLine = startingIn(problem.evidence, position.line, position.line);
      const occurrence = onLine.find((candidate) => markHas(candidate, position));
      if (occurrence) return { ...found, problem, occurrence };
    }
    return [];
  });
}

export function exchangeAt({ exchanges }: Analysis, line: number): Exchange | undefined {
  return nearest(exchanges, line, (exchange) => exchange.spans.some((span) => spanHas(span, line)));
}

export interface StateAt {
  readonly job: Job;
  readonly state: State;
}

/** The innermost state that spans a line. Where jobs overlap, one that starts or ends on the line goes first. */
export function stateAt(analysis: Analysis, line: number): StateAt | undefined {
  const spanning = jobsTouching(analysis, line, line).flatMap((job) => {
    const state = job.states.findLast((candidate) => spanHas(candidate, line));
    return state ? [{ job, state }] : [];
  });
  return spanning.findLast(({ state }) => state.line === line || state.endLine === line) ?? spanning.at(-1);
}

/** The jobs that touch a range of lines. */
export function jobsTouching({ jobs }: Analysis, line: number, endLine: number): Job[] {
  const from = Math.max(0, partitionPoint(jobs, (job) => job.line < line) - MOST_IN_FLIGHT);
  const to = partitionPoint(jobs, (job) => job.line <= endLine);
  return jobs.slice(from, to).filter((job) => job.endLine >= line);
}

/** Searches outwards from a line, in both directions: a request's body comes before its `line`. */
function nearest<T extends { readonly line: number }>(
  items: readonly T[],
  line: number,
  wanted: (item: T) => boolean,
): T | undefined {
  const after = partitionPoint(items, (item) => item.line <= line);
  for (let distance = 0; distance < Math.min(items.length, MOST_IN_FLIGHT); distance++) {
    const earlier = distance < after ? items[after - 1 - distance] : undefined;
    if (earlier && wanted(earlier)) return earlier;
    const later = items[after + distance];
    if (later && wanted(later)) return later;
  }
  return undefined;
}
