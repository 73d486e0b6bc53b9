// Which causes get a row in the Problems panel, and where in the log each stands.

import { type Diagnostic, type DiagnosticRelatedInformation, DiagnosticSeverity } from 'vscode-languageserver-types';
import { partitionPoint } from '../../core/state/sorted';
import { plural } from '../../core/text/phrases';
import { type Mark, rangeOfMark } from '../../core/text/position';
import { type Cause, isAlarm, isOver, withEffects } from '../../incident/cause';
import type { Severity } from '../../problems/problem';
import { FIRST_CAUSE_RANGE } from '../../protocol/editor';
import { countFolded } from '../incident/account';
import { firstAndLast, isFold, isListed, type Judgement, type ShownIncident } from '../incident/judgement';
import { clockTime, lineLabel } from '../labels';

interface PanelRow {
  readonly cause: Cause;
  readonly mark: Mark;
}

interface PanelRows {
  /** By rank. */
  readonly rows: readonly PanelRow[];
  /** Those that are over or routine, where there are several. */
  readonly folded: readonly Cause[];
}

const isBefore = (a: Mark, b: Mark): boolean => (a.line - b.line || a.start - b.start) < 0;

/**
 * The panel sorts by severity and then by position, whatever order it is given. So a cause that would come before a
 * greater one stands at a later repeat of its line, where it has one. What is over or routine in a bundle has
 * no row, since each of hundreds of logs would have one.
 */
export function panelRows({ incident, exposures, path, isBundle }: Judgement): PanelRows {
  const here = [...incident.causes, ...exposures].filter(
    (cause) => cause.path === path && (!isBundle || isListed(cause)),
  );
  const lesser = here.filter((cause) => !isListed(cause));
  const folded = lesser.length > 1 ? lesser : [];
  const placed = new Map<Severity, { readonly first: Mark; readonly last: Mark }>();
  const rows = (folded.length > 0 ? here.filter(isListed) : here).map((cause) => {
    const { first, last } = placed.get(cause.severity) ?? { first: cause.mark, last: cause.mark };
    const mark = markFrom(cause, last) ?? markFrom(cause, first) ?? cause.mark;
    placed.set(cause.severity, { first, last: isBefore(mark, last) ? last : mark });
    return { cause, mark };
  });
  return { rows, folded };
}

function markFrom({ mark, problems: [best] }: Cause, earliest: Mark): Mark | undefined {
  if (!isBefore(mark, earliest)) return mark;
  const repeats = best && best.problem.count > 1 ? best.problem.evidence : [];
  return repeats[partitionPoint(repeats, (repeat) => !isBefore(earliest, repeat))];
}

const SOURCE = 'Infralog';

/** VS Code drops a file's diagnostics past 1,000, and up to three are not rows of causes. */
const MOST_ROWS = 997;
/** The panel shows related lines expanded, and more would push the next cause out of sight. */
const MOST_RELATED = 5;

const SEVERITY: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** One for each cause and exposure, by rank; one for all that is over or routine; and one for what does not fit. */
export function diagnostics(judgement: Judgement): Diagnostic[] {
  const { rows, folded } = panelRows(judgement);
  const list = rows.slice(0, MOST_ROWS).map((row) => diagnosticOf(judgement, row));
  const notice = ({ mark }: Cause, message: string): void => {
    list.push({ range: rangeOfMark(mark), severity: SEVERITY.info, source: SOURCE, message });
  };
  const [unfitting, left] = [rows[MOST_ROWS], plural(rows.length - MOST_ROWS, 'less important problem')];
  if (unfitting) notice(unfitting.cause, `${left} did not fit here. The Infralog view lists them all.`);
  if (folded[0]) notice(folded[0], `${countFolded(folded)}. The Infralog view lists them.`);
  return list;
}

/** Where VS Code's panel would still sort another row above the first cause: a row on the first line that names it. */
export function firstCauseRow(judgement: Judgement): Diagnostic[] {
  const [first, ...others] = panelRows(judgement).rows;
  if (!first || first.cause !== judgement.incident.causes[0] || !isAlarm(first.cause)) return [];
  const isBelowAnother = others.some(
    ({ cause, mark }) => cause.severity === first.cause.severity && isBefore(mark, first.mark),
  );
  return isBelowAnother ? [rowLeadingTo(judgement, first)] : [];
}

/** The panel sorts files by path, so where a bundle has rows in several, this one is for a path above them all. */
export function bundleFirstCauseRow(shown: ShownIncident): Diagnostic[] {
  const [first, ...others] = [...shown.incident.causes, ...shown.exposures].filter(isAlarm);
  if (!first || first !== shown.incident.causes[0]) return [];
  const hasEqualElsewhere = others.some(({ path, severity }) => path !== first.path && severity === first.severity);
  return hasEqualElsewhere ? [rowLeadingTo(shown, { cause: first, mark: first.mark })] : [];
}

function rowLeadingTo(shown: ShownIncident, { cause, mark }: PanelRow): Diagnostic {
  return {
    range: FIRST_CAUSE_RANGE,
    severity: SEVERITY[cause.severity],
    source: SOURCE,
    message: `${isOver(cause.standing) ? 'Earlier, now over' : 'First cause'}: ${cause.headline}`,
    relatedInformation: [related(shown, cause.path, mark, `Go to ${lineLabel(mark.line)}`)],
  };
}

function diagnosticOf(judgement: Judgement, row: PanelRow): Diagnostic {
  const { severity, code, url, message, effects, siblings } = row.cause;
  return {
    range: rangeOfMark(row.mark),
    severity: SEVERITY[severity],
    source: SOURCE,
    code,
    ...(url && { codeDescription: { href: url } }),
    message,
    relatedInformation:
      effects.length + siblings.length > 0
        ? [...listOf(judgement, siblings, 'Alike: '), ...effectsOf(judgement, row.cause)]
        : endsOf(judgement, row),
  };
}

function effectsOf(judgement: Judgement, cause: Cause): DiagnosticRelatedInformation[] {
  const all = isFold(cause) ? cause.effects : withEffects(cause).slice(1);
  const effects = [...all.filter(isAlarm), ...all.filter((effect) => !isAlarm(effect))];
  return listOf(judgement, effects, isFold(cause) ? '' : 'Effect: ');
}

function listOf(judgement: Judgement, causes: readonly Cause[], prefix: string): DiagnosticRelatedInformation[] {
  const named = causes.length > MOST_RELATED ? causes.slice(0, MOST_RELATED - 1) : causes;
  const list = named.map(({ path, mark, message }) => related(judgement, path, mark, prefix + message));
  const [next, more] = [causes[named.length], `and ${causes.length - named.length} more, in the Infralog view`];
  return next ? [...list, related(judgement, next.path, next.mark, more)] : list;
}

function endsOf(judgement: Judgement, { cause, mark }: PanelRow): DiagnosticRelatedInformation[] {
  const problem = cause.problems[0]?.problem;
  if (!problem) return [];
  const { count, recovery } = problem;
  const list: DiagnosticRelatedInformation[] = [];
  const [, last] = firstAndLast([problem]);
  if (last && count > 1 && last.line !== mark.line) {
    const time = clockTime(last.ms);
    list.push(related(judgement, cause.path, last, time ? `Last seen at ${time}` : 'Last seen here'));
  }
  if (recovery) list.push(related(judgement, cause.path, recovery, 'Recovered here'));
  return list;
}

function related({ uriOf }: ShownIncident, path: string, mark: Mark, message: string): DiagnosticRelatedInformation {
  return { location: { uri: uriOf(path), range: rangeOfMark(mark) }, message };
}
