import { formatNumber, plural } from '../../core/text/phrases';
import { rangeOfMark } from '../../core/text/position';
import type { Comparison, Difference, NewMessage } from '../../incident/baseline/comparison';
import { type Cause, withEffects } from '../../incident/cause';
import { maskSecrets } from '../../secrets/mask';
import type { Bundle } from '../incident/bundle';
import { joinFacts, lineLabel } from '../labels';
import { escapeMarkdown, inlineCode } from '../markdown';
import { type Branch, group } from '../tree/branch';

/** One of a comparison's lists, as every report words it. */
interface DifferenceList {
  readonly title: string;
  readonly rows: readonly Difference[];
  /** How many more there are. */
  readonly unlisted: number;
}

const BRIEF_ROWS = 5;

function messageRow({ level, count, ...message }: NewMessage): Difference {
  const text = `${level === 'none' ? '' : `${level}: `}${message.text}${count > 1 ? ` (×${formatNumber(count)})` : ''}`;
  return { ...message, text };
}

/** Those that are not empty. */
export function differenceLists(comparison: Comparison, all: boolean): DifferenceList[] {
  const { changedSteps, missingMilestones, newMessages, sharedSources } = comparison;
  // A milestone's place is in the good run, which does not say whose it is.
  const named = (row: Difference): Difference => ({ ...row, text: `${row.program}: ${row.text}` });
  const lists = [
    { title: 'States that differ', rows: changedSteps },
    { title: 'Milestones that never came', rows: sharedSources > 1 ? missingMilestones.map(named) : missingMilestones },
    { title: 'New messages', rows: newMessages.map(messageRow) },
  ];
  return lists
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, rows }) => {
      const listed = all ? rows : rows.slice(0, BRIEF_ROWS);
      return { title, rows: listed, unlisted: rows.length - listed.length };
    });
}

/** What was compared and how many problems that made routine, with the notes. */
export function comparisonSummary(comparison: Comparison, causes: readonly Cause[]): string {
  const { sharedSources, notes } = comparison;
  if (sharedSources === 0) return notes.join(' ');
  const usual = causes
    .flatMap(withEffects)
    .filter(({ likeness, standing }) => likeness?.status === 'usual' && standing === 'routine').length;
  return [
    `Compared ${plural(sharedSources, 'source')} with the good run.`,
    usual > 0 &&
      `${plural(usual, 'problem is', 'problems are')} routine because it has ${usual === 1 ? 'that' : 'them'} too.`,
    differenceLists(comparison, false).length === 0 && 'No message is new.',
    ...notes,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A comparison's part of the account for a ticket. */
export function comparisonParagraphs(comparison: Comparison, causes: readonly Cause[], all: boolean): string[] {
  const lists = differenceLists(comparison, all).map(({ title, rows, unlisted }) => {
    const items = rows.map(
      ({ path, mark, text }) => `- ${inlineCode(maskSecrets(path))} ${lineLabel(mark.line)}: ${inlineCode(text)}`,
    );
    return [`**${title}**\n`, ...items, ...(unlisted > 0 ? [`- and ${formatNumber(unlisted)} more`] : [])].join('\n');
  });
  return [...lists, escapeMarkdown(comparisonSummary(comparison, causes))];
}

/** A longer list would push the others out of sight. */
const MOST_UNFOLDED = 10;

/** What differs from the good run, if the bundle was compared with one. */
export function differenceBranches({ incident: { comparison }, shorten, uriOf }: Bundle): Branch[] {
  const branchOf = ({ path, mark, text, program }: Difference): Branch => ({
    node: {
      key: `${path}:${mark.line}`,
      label: text,
      description: program,
      tooltip: `${text}\n\n${joinFacts(shorten(path), lineLabel(mark.line))}`,
      uri: uriOf(path),
      range: rangeOfMark(mark),
    },
  });
  return (comparison ? differenceLists(comparison, true) : []).flatMap(({ title, rows }) =>
    group(title, rows, { branchOf }, rows.length > MOST_UNFOLDED ? 'collapsed' : 'expanded'),
  );
}
