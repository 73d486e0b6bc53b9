import type { Position } from '../../core/text/position';
import { Commands } from '../../protocol/commands';
import { clockTime, joinFacts } from '../labels';
import type { ProblemAt } from '../locate';
import { codeBlock, commandLink, escapeMarkdown, inlineCode } from '../markdown';
import { markHas } from '../ranges';
import { type HoverContext, lineLink, type Paragraphs } from './context';

export function describeProblem(
  context: HoverContext,
  { problem, occurrence }: ProblemAt,
  position: Position,
): Paragraphs {
  const { commandLinks, uri } = context;
  const { command, count, evidence, recovery } = problem;
  // Where the diagnostic is, VS Code puts its message and its related lines in the same hover.
  const isSaid = commandLinks && markHas(problem.mark, position);
  const linkTo = (title: string, place: { line: number; ms?: number | null } | null | undefined): string | false =>
    !!place &&
    place.line !== occurrence.line &&
    lineLink(context, [title, clockTime(place.ms)].join(' ').trim(), place.line);

  const links = joinFacts(
    command !== null && commandLink('Copy command', Commands.copyCommand, command),
    problem.kind === 'exposure' && commandLink('Open redacted copy', Commands.openRedacted, uri, position.line),
    count > 1 && linkTo('First', evidence[0]),
    count > 1 && !isSaid && linkTo('Last', evidence.at(-1)),
    !isSaid && linkTo('Recovery', recovery),
    commandLink('Open as excerpt', Commands.openExcerpt, { uri, target: { kind: 'problem', id: problem.id } }),
  );
  return [
    isSaid ? null : `**${escapeMarkdown(problem.message)}** ${inlineCode(problem.code)}`,
    withCodeSpans(problem.explanation),
    command === null ? null : codeBlock(command, 'shell'),
    commandLinks ? links : null,
  ];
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
