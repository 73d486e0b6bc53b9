import { type Hover, MarkupContent } from 'vscode-languageserver-types';
import { formatNumber } from '../../core/text/phrases';
import { type Position, rangeOfMark } from '../../core/text/position';
import type { Cause } from '../../incident/cause';
import { Commands } from '../../protocol/commands';
import { panelRows } from '../editor/diagnostics';
import { whyThisRank } from '../incident/account';
import { firstAndLast, membersOf, problemsIn } from '../incident/judgement';
import { clockTime, joinFacts } from '../labels';
import { type CauseAt, causesAt, exchangeAt, jidAt, startingIn, stateAt } from '../locate';
import { codeBlock, commandLink, escapeMarkdown, inlineCode, markdownHover, webLink } from '../markdown';
import { markHas } from '../ranges';
import { bodyHover } from './body';
import { type HoverContext, lineLink, type Paragraphs } from './context';
import { describeExchange } from './exchange';
import { describeJid, describeJob, describeState } from './job';

const MOST_PROBLEMS = 3;
/** In terminal output: the dashes, `ID`, `Function`, `Name` and `Result`. */
const PRINTED_HEADING = 5;
const RULE = '---';

/** What stands at a position, and the problems that it is evidence of. */
export function hover(context: HoverContext, position: Position): Hover | null {
  const { analysis } = context.log;
  const found = causesAt(context.judgement, position).slice(0, MOST_PROBLEMS);
  const problems = found.map((at) => describeProblem(context, at, position));

  const jid = jidAt(analysis, position);
  if (jid) return markdownHover(ruled([describeJid(context, jid.jid), ...problems]), rangeOfMark(jid));

  const body = bodyHover(context.log, position, context);
  if (body?.range && MarkupContent.is(body.contents)) {
    return markdownHover(ruled([[body.contents.value], ...problems]), body.range);
  }

  const parts = [...problems, ...describeLine(context, position.line)];
  if (parts.length === 0) return null;
  const mark = found[0]?.occurrence ?? { line: position.line, start: 0, end: context.log.line(position.line).length };
  return markdownHover(ruled(parts), rangeOfMark(mark));
}

function describeLine(context: HoverContext, line: number): Paragraphs[] {
  const { analysis } = context.log;
  const exchange = exchangeAt(analysis, line);
  if (exchange) return [describeExchange(context, exchange)];
  const at = stateAt(analysis, line);
  const started = startingIn(analysis.jobs, line, line).map((job) => describeJob(context, job));
  if (!at || (started.length > 0 && at.state.line !== line)) return started.slice(0, 1);
  // A hover on every line of a long diff would be in the way.
  const { state, job } = at;
  const isHeading =
    job.origin === 'output' ? line < state.line + PRINTED_HEADING : line === state.line || line === state.endLine;
  return isHeading ? [describeState(context, at)] : [];
}

function ruled(parts: readonly Paragraphs[]): Paragraphs {
  return parts.flatMap((part, index) => (index === 0 ? part : [RULE, ...part]));
}

function describeProblem(context: HoverContext, found: CauseAt, position: Position): Paragraphs {
  const { commandLinks, uri, judgement } = context;
  const { cause: row, parent, problem, occurrence } = found;
  const cause = membersOf(row).find(({ problems }) => problems.some((own) => own.problem === problem)) ?? row;
  const { command, recovery, url } = problem;
  const { count } = cause;
  // Where the diagnostic is, VS Code puts its message and its related lines in the same hover.
  const isInDiagnostic =
    commandLinks && panelRows(judgement).rows.some((own) => own.cause === row && markHas(own.mark, position));
  const areEndsShown = isInDiagnostic && row.effects.length + row.siblings.length === 0;
  const linkTo = (title: string, place: { line: number; ms?: number | null } | null | undefined): string | false =>
    !!place &&
    place.line !== occurrence.line &&
    lineLink(context, [title, clockTime(place.ms)].join(' ').trim(), place.line);

  const [first, last] = firstAndLast(problemsIn(cause, judgement.path));
  const links = joinFacts(
    command !== null && commandLink('Copy command', Commands.copyCommand, command),
    problem.kind === 'exposure' && commandLink('Open redacted copy', Commands.openRedacted, uri, position.line),
    count > 1 && linkTo('First', first),
    count > 1 && !areEndsShown && linkTo('Last', last),
    !areEndsShown && linkTo('Recovery', recovery),
    commandLink('Open as excerpt', Commands.openExcerpt, { uri, target: { kind: 'problem', ids: [problem.id] } }),
    row.signals.length > 0 &&
      commandLink('Why this rank?', Commands.whyThisRank, { label: row.headline, why: whyThisRank(row) }),
  );
  return [
    isInDiagnostic ? null : `**${escapeMarkdown(cause.message)}** ${inlineCode(problem.code)}`,
    row.siblings.length > 0 ? `One of ${formatNumber(row.siblings.length + 1)} that fail alike and share a row.` : null,
    placeInIncident(context, cause, parent),
    row.change && lineLink(context, row.change.text, row.change.mark.line, judgement.uriOf(row.change.path)),
    problem.explanation && withCodeSpans(problem.explanation),
    url && webLink(url, url),
    command === null ? null : codeBlock(command, 'shell'),
    commandLinks ? links : null,
  ];
}

/** What it follows from, or why it is less than an error. */
function placeInIncident(context: HoverContext, cause: Cause, parent: Cause | null): string | null {
  if (!parent) return cause.severity === 'error' ? null : escapeMarkdown(cause.grounds.join(' '));
  const link = lineLink(context, parent.headline, parent.mark.line, context.judgement.uriOf(parent.path));
  return `**Effect of:** ${link}\\\n${withCodeSpans(cause.because ?? '')}`;
}

/** An explanation sets names and commands in backticks. Nothing else in it is markup. */
function withCodeSpans(text: string): string {
  const parts = text.split('`');
  if (parts.length % 2 === 0) return escapeMarkdown(text);
  return parts.map((part, index) => (index % 2 === 1 ? inlineCode(part) : keepingSpaces(part))).join('');
}

/** A part that is empty becomes a space, so that two code spans never merge their fences. */
function keepingSpaces(text: string): string {
  const words = escapeMarkdown(text);
  return words === '' ? ' ' : `${/^\s/.test(text) ? ' ' : ''}${words}${/\s/.test(text.slice(-1)) ? ' ' : ''}`;
}
