// What the tools say. Each puts first what an agent needs most, since it may read only the first page.

import { formatNumber, plural } from '../core/text/phrases';
import { comparisonSummary, differenceLists } from '../features/baseline/differences';
import { commonFolder, countContents, effectRows } from '../features/incident/account';
import { CauseIds } from '../features/incident/ids';
import type { JoinedJob } from '../features/jobs/joined-jobs';
import { jobRows, storyRows } from '../features/jobs/tables';
import { overviewOf } from '../features/overview/overview';
import { periodText, type Table, tablesOf } from '../features/overview/tables';
import type { Check } from '../host/check';
import { adviceOf, lineText, pathText, placeText, rowOf } from '../host/evidence';
import { type Cause, isAlarm } from '../incident/cause';
import { gapJson } from '../library/json';
import type { Filtered, GapJson, Overview, RecordJson } from '../protocol/library';
import type { Answer } from './pages';

/** Further rows have one line each, and `evidence` explains them. */
const EXPLAINED_ROWS = 3;
const NAMED_GAPS = 3;
const NAMED_CHANGES = 5;
/** A shorter folder costs less than the line that would name it. */
const LEAST_FOLDER = 40;

const section = (title: string, lines: readonly string[]): string[] => (lines.length > 0 ? ['', title, ...lines] : []);

/** A few gaps stand first, so that no page passes for complete, and the others last. */
export function withUnread({ heading, quoted }: Answer, gaps: readonly GapJson[]): Answer {
  if (gaps.length === 0) return { heading, quoted };
  const lines = gaps.map(({ path, reason }) => `Not read: ${pathText(path)}: ${pathText(reason)}`);
  return {
    heading: `${heading} Incomplete: ${plural(gaps.length, 'path was', 'paths were')} not read, or not in full.`,
    quoted: [...lines.slice(0, NAMED_GAPS), ...quoted, ...lines.slice(NAMED_GAPS)],
  };
}

/** A bundle's paths can share more characters than a row has of its own. */
function withShortPaths(quoted: readonly string[], { logs }: Check): readonly string[] {
  const folder = pathText(commonFolder(logs.map(({ path }) => path)));
  if (logs.length < 2 || folder.length < LEAST_FOLDER) return quoted;
  return [`DIR/ stands for ${folder}`, ...quoted.map((line) => line.replaceAll(folder, 'DIR/'))];
}

export const moreOf = (omitted: number, noun: string): string =>
  omitted > 0 ? ` The limit leaves out ${plural(omitted, `more ${noun}`)}: raise limit to get them.` : '';

function causeLines(cause: Cause, ids: CauseIds, isExplained: boolean): string[] {
  const row = rowOf(cause, ids);
  const effects = [...effectRows(cause, false)].map(
    ({ depth, effect, text }) => `${'  '.repeat(depth)}Effect: ${effect ? `[${ids.of(effect)}] ` : ''}${text}`,
  );
  if (!isExplained) return [row + (cause.effects.length > 0 ? ` ${plural(cause.effects.length, 'effect')}.` : '')];
  return [row, ...adviceOf(cause).map((line) => `  ${line}`), ...effects];
}

export function checkAnswer(check: Check): Answer {
  const { changes, omitted } = overviewOf(check.logs, check.incident, NAMED_CHANGES);
  const { state, verdict, causes, comparison } = check.incident;
  const ids = new CauseIds(check);
  const rows = (some: readonly Cause[], explained: number = 0): string[] =>
    some.flatMap((cause, at) => causeLines(cause, ids, at < explained));
  const differences = (comparison ? differenceLists(comparison, true) : []).flatMap(({ title, rows }) =>
    section(
      `${title}:`,
      rows.map((row) => `${row.text} (${placeText(row)})`),
    ),
  );
  const muted = check.logs.reduce((sum, { digest }) => sum + digest.muted, 0);
  const mutes = muted > 0 ? ` The configuration mutes ${plural(muted, 'problem')}.` : '';
  const quoted = [
    verdict,
    ...(comparison ? [comparisonSummary(comparison, causes)] : []),
    ...section('Causes, the likeliest first:', rows(causes.filter(isAlarm), EXPLAINED_ROWS)),
    ...section('Exposed secrets:', rows(ids.exposures)),
    ...section(
      `What changed${omitted.changes > 0 ? ` (the overview tool has ${formatNumber(omitted.changes)} more)` : ''}:`,
      changes.map(({ time, text, path, line }) => `${time ?? '-'} ${text} (${pathText(path)}:${line})`),
    ),
    ...section('Over, routine or minor:', rows(causes.filter((cause) => !isAlarm(cause)))),
    ...differences,
  ];
  const heading = `State: ${state}. Read ${countContents(check.logs)}.${mutes} The evidence tool takes any [id].`;
  return withUnread({ heading, quoted: withShortPaths(quoted, check) }, check.gaps.map(gapJson));
}

function recordLines({ path, line, context, text }: RecordJson, before: RecordJson | undefined): string[] {
  const [first = '', ...rest] = text.split('\n').map(lineText);
  const file = path === before?.path ? [] : [`==> ${pathText(path)} <==`];
  return [...file, `${line}${context ? '-' : ':'} ${first}`, ...rest];
}

export function searchAnswer({ records, counts, omitted, gaps }: Filtered, isCounted: boolean, limit: number): Answer {
  const quoted = [
    ...counts.map(({ value, count }) => `${count}  ${lineText(value ?? '(none)')}`),
    ...records.flatMap((record, at) => recordLines(record, records[at - 1])),
  ];
  // Whether more exist is known only from the unmasked text, so to say it would let a query guess at a secret.
  const more = records.length < limit ? '' : ' That is the limit, so there may be more: raise limit, or use countBy.';
  const heading = isCounted
    ? `Found ${plural(counts.length + omitted, 'value')}.${moreOf(omitted, 'value')}`
    : `Found ${plural(records.length, 'record')}.${more}`;
  return withUnread({ heading, quoted }, gaps);
}

function tableLines({ name, title, columns, rows, omitted }: Table): string[] {
  const texts = rows.map(({ cells, path, line, query }) =>
    [
      ...cells.map(({ text }) => text),
      ...(path ? [`${pathText(path)}:${line}`] : []),
      ...(query ? [`search: ${query}`] : []),
    ].join(' | '),
  );
  const more = omitted > 0 ? `; ${formatNumber(omitted)} more rows are left out` : '';
  return section(`${title} (section ${name}${more}):`, [columns.join(' | '), ...texts]);
}

export function overviewAnswer(check: Check, overview: Overview, only: Table['name'] | undefined): Answer {
  const tables = tablesOf(overview).filter(({ name }) => only === undefined || name === only);
  const omitted = tables.reduce((sum, table) => sum + table.omitted, 0);
  const heading = `Read ${countContents(check.logs)}.${tables.length > 0 ? moreOf(omitted, 'row') : ' There is no such row.'}`;
  const quoted = [periodText(overview), ...overview.notes, ...tables.flatMap(tableLines)];
  return withUnread({ heading, quoted: withShortPaths(quoted, check) }, check.gaps.map(gapJson));
}

export function jobsAnswer(jobs: readonly JoinedJob[], withSteps: boolean, gaps: readonly GapJson[]): Answer {
  const steps = withSteps ? jobs.flatMap((job) => [[], ...storyRows(job, pathText)]) : [];
  const quoted = jobs.length > 0 ? [...jobRows(jobs), ...steps].map((row) => row.join(' | ')) : [];
  return withUnread({ heading: `Found ${plural(jobs.length, 'job')}.`, quoted }, gaps);
}
