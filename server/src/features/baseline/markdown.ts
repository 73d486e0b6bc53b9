import { figure } from '../../core/text/phrases';
import type { Comparison } from '../../incident/baseline/comparison';
import type { Cause } from '../../incident/cause';
import { maskSecrets } from '../../secrets/mask';
import { lineLabel } from '../labels';
import { escapeMarkdown, inlineCode } from '../markdown';
import { comparisonSummary, differenceLists } from './differences';

/** A comparison's part of the account for a ticket. */
export function comparisonParagraphs(comparison: Comparison, causes: readonly Cause[], all: boolean): string[] {
  const lists = differenceLists(comparison, all).map(({ title, rows, unlisted }) => {
    const items = rows.map(
      ({ path, mark, text }) => `- ${inlineCode(maskSecrets(path))} ${lineLabel(mark.line)}: ${inlineCode(text)}`,
    );
    return [`**${title}**\n`, ...items, ...(unlisted > 0 ? [`- and ${figure(unlisted)} more`] : [])].join('\n');
  });
  return [...lists, escapeMarkdown(comparisonSummary(comparison, causes))];
}
