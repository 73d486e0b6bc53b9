// How the editor writes a query for what the user has pointed at.

import type { TreeTarget } from './editor';
import type { Dates, TimeRange } from './logged-time';

// shop/web-1   2026-01-05T10:00:00.000
const NEEDS_NO_QUOTES = /^[\w./:@-]{1,400}$/;

export function termText(field: string, value: string | number): string {
  const text = String(value);
  return `${field}:${NEEDS_NO_QUOTES.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`}`;
}

/** Where in `2026-01-05T10:00:00.000Z` the part starts that a log gives. The rest is only assumed. */
const GIVEN_FROM: Readonly<Record<Dates, number>> = { whole: 0, yearless: 5, none: 11 };

export function queryOfRange({ fromMs, toMs }: TimeRange, dates: Dates): string {
  const stamp = (ms: number): string => new Date(ms).toISOString().slice(GIVEN_FROM[dates], -1);
  return `since:${stamp(fromMs)} until:${stamp(toMs)}`;
}

export function queryOfTarget(target: TreeTarget): string {
  if (target.kind !== 'problem') return termText(target.kind, target.line + 1);
  return target.ids.map((id) => termText('problem', id)).join(' OR ');
}
