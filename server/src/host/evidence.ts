// One cause with its evidence in context, as `check --show` and the MCP server give it.

import type { Log } from '../analysis/log';
import { groupBy } from '../core/state/lists';
import { plural, printable } from '../core/text/phrases';
import { effectRows } from '../features/incident/account';
import { CauseIds } from '../features/incident/ids';
import { type Cause, withEffects } from '../incident/cause';
import { maskSecrets } from '../secrets/mask';
import type { Check } from './check';
import { withLog } from './log-file';
import { redactionOf } from './redaction';
import { statsOf } from './stored';
import { refusalOrThrow } from './unreadable-file';

const DEFAULT_PLACES = 5;
const CONTEXT_LINES = 3;
/** Of a long record, such as a traceback, on either side of the evidence. */
const RECORD_LINES = 30;
const LINE_CHARACTERS = 2000;

interface Place {
  readonly path: string;
  /** From 0. */
  readonly line: number;
}

interface Evidence {
  /** The cause, its siblings and its effects, then the masked excerpts. */
  readonly lines: readonly string[];
  /** How many places the limit has left out. */
  readonly omitted: number;
}

/** A path cannot start a line of its own. */
export const pathText = (path: string): string => printable(maskSecrets(path)).replaceAll('\n', ' ');
export const placeText = ({ path, mark }: Pick<Cause, 'path' | 'mark'>): string => `${pathText(path)}:${mark.line + 1}`;

/** The most useful first: the best line of each problem, then where each began, ended and recovered, then the rest. */
function placesOf(cause: Cause): Place[] {
  // The row that folds what is over has no problems of its own.
  const problems = cause.problems.length > 0 ? cause.problems : cause.effects.flatMap((effect) => effect.problems);
  const places = [
    ...problems.map(({ path, problem }) => ({ path, marks: [problem.mark] })),
    ...problems.map(({ path, problem: { evidence, recovery } }) => ({
      path,
      marks: [evidence[0], evidence.at(-1), recovery],
    })),
    ...problems.map(({ path, problem }) => ({ path, marks: problem.evidence })),
  ].flatMap(({ path, marks }) => marks.flatMap((mark) => (mark ? { path, line: mark.line } : [])));
  return [...new Map(places.map((place) => [`${place.line} ${place.path}`, place])).values()];
}

function linesAround(log: Log, line: number): number[] {
  const { lineCount } = log.analysis;
  const isInRecord = (other: number): boolean =>
    other >= 0 && other < lineCount && log.factsAt(other).recordLine === log.factsAt(line).recordLine;
  let [from, to] = [line, line];
  while (line - from < RECORD_LINES && isInRecord(from - 1)) from--;
  while (to - line < RECORD_LINES && isInRecord(to + 1)) to++;
  [from, to] = [Math.max(0, from - CONTEXT_LINES), Math.min(lineCount - 1, to + CONTEXT_LINES)];
  return Array.from({ length: to + 1 - from }, (_, index) => from + index);
}

// ESC[1;31m
const COLOUR = /\x1b\[[\d;]{0,40}m/g;

/** A line that has been masked, made printable and of a bounded length. */
export function lineText(masked: string): string {
  const text = printable(masked.replace(COLOUR, ''));
  const excess = text.length - LINE_CHARACTERS;
  if (excess <= 0) return text;
  const half = LINE_CHARACTERS / 2;
  return `${text.slice(0, half)} [${plural(excess, 'character')} left out] ${text.slice(-half)}`;
}

/** As grep does it: `12:` before evidence, `11-` before context, and `--` for a gap. */
async function excerptOf(path: string, marked: readonly number[], signal: AbortSignal | undefined): Promise<string[]> {
  if (statsOf(path)?.isFIFO()) return ['It cannot be quoted: a pipe can be read only once.'];
  const quote = async (log: Log): Promise<string[]> => {
    const redaction = await redactionOf(path, log, signal);
    const isMarked = new Set(marked.filter((line) => line < log.analysis.lineCount));
    const lines = [...new Set([...isMarked].flatMap((line) => linesAround(log, line)))].sort((a, b) => a - b);
    return lines.flatMap((line, at) => [
      ...(at > 0 && lines[at - 1] !== line - 1 ? ['--'] : []),
      `${line + 1}${isMarked.has(line) ? ':' : '-'} ${lineText(redaction.line(line))}`,
    ]);
  };
  return withLog(path, { signal }, quote).catch((error: unknown) => [
    `It cannot be quoted: ${printable(refusalOrThrow(error))}.`,
  ]);
}

/** `[4c1e9a] error, ongoing: … (kubelet.log:12, kubelet.image-pull)` */
export function rowOf(cause: Cause, ids: CauseIds): string {
  return `[${ids.of(cause)}] ${cause.severity}, ${cause.standing}: ${cause.message} (${placeText(cause)}, ${cause.code})`;
}

export function adviceOf({ explanation, change, command, url }: Cause): string[] {
  const before = change && `Just before: ${change.text} (${placeText(change)})`;
  return [explanation, before, command && `$ ${command}`, url].flatMap((line) => line || []);
}

function relativesOf(cause: Cause, ids: CauseIds): string[] {
  const row = (own: Cause): string => `[${ids.of(own)}] ${own.message} (${placeText(own)})`;
  const effects = [...effectRows(cause, true)].flatMap(({ depth, effect }) =>
    effect ? `${'  '.repeat(depth)}${row(effect)} ${effect.because}` : [],
  );
  const siblings = cause.siblings.map((sibling) => `  ${row(sibling)}`);
  return [
    ...(siblings.length > 0
      ? ['', `${plural(siblings.length, 'other fails', 'others fail')} alike:`, ...siblings]
      : []),
    ...(effects.length > 0 ? ['', `${plural(effects.length, 'effect')}:`, ...effects] : []),
  ];
}

/** It reads again the files of the first `limit` places, and masks them as `redact` does. Undefined for an unknown id. */
export async function evidenceOf(
  check: Check,
  id: string,
  limit: number = DEFAULT_PLACES,
  signal?: AbortSignal,
): Promise<Evidence | undefined> {
  const ids = new CauseIds(check);
  const cause = ids.find(id);
  if (!cause) return undefined;
  const places = placesOf(cause);
  const excerpts: string[][] = [];
  for (const [path, own] of groupBy(places.slice(0, limit), (place) => place.path)) {
    const marked = own.map(({ line }) => line);
    excerpts.push(['', `==> ${pathText(path)} <==`, ...(await excerptOf(path, marked, signal))]);
  }
  const parent = check.incident.causes.flatMap(withEffects).find(({ effects }) => effects.includes(cause));
  const origin =
    parent && cause.because ? [`Effect of [${ids.of(parent)}] ${parent.message}`, `  ${cause.because}`] : [];
  const lines = [rowOf(cause, ids), ...origin, ...adviceOf(cause), ...excerpts.flat(), ...relativesOf(cause, ids)];
  return { lines, omitted: Math.max(0, places.length - limit) };
}
