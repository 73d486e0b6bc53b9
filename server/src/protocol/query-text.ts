// How the editor writes a query for what the user has pointed at.
import type { TimeRange } from './logged-time';
import type { TreeTarget } from './tree';

// shop/web-1   2026-01-05T10:00:00.000
const NEEDS_NO_QUOTES = /^[\w./:@-]{1,400}$/;

export function termText(field: string, value: string | number): string {
  const text = String(value);
  return `${field}:${NEEDS_NO_QUOTES.test(text) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`}`;
}

export function queryOfRange({ fromMs, toMs }: TimeRange): string {
  const stamp = (ms: number): string => new Date(ms).toISOString().slice(0, -1);
  return `since:${stamp(fromMs)} until:${stamp(toMs)}`;
}

export function queryOfTarget(target: TreeTarget): string {
  if (target.kind !== 'problem') return termText(target.kind, target.line + 1);
  return target.ids.map((id) => termText('problem', id)).join(' OR ');
}
