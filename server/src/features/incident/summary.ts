import type { Analysis } from '../../analysis/analysis';
import { formatNumber } from '../../core/text/phrases';
import { type Cause, isAlarm } from '../../incident/cause';
import { maskSecrets } from '../../secrets/mask';
import { comparisonParagraphs } from '../baseline/differences';
import { lineLabel } from '../labels';
import { escapeMarkdown, inlineCode, webLink } from '../markdown';
import { type Account, countContents, countFolded, effectRows, exposureCauses } from './account';

export interface NamedAnalysis {
  readonly name: string;
  readonly analysis: Analysis;
}

/** A ticket is read from the top; the rest is in the log. */
const LISTED_CAUSES = 10;

/**
 * A short account for a ticket, in Markdown. Messages never hold a secret that the patterns know, and go in code spans,
 * where a tracker makes no link, mention or issue reference of them.
 */
export function summarise(
  { title, logs, incident: { state, verdict, causes, comparison } }: Account,
  all: boolean = false,
): string {
  const heading = `**Infralog** on ${inlineCode(maskSecrets(title))}`;
  const itemOf = ({ path, severity, message, mark, code, url }: Cause): string =>
    `- **${severity}**, ${logs.length > 1 ? `${inlineCode(maskSecrets(path))} ` : ''}${lineLabel(mark.line)}: ${inlineCode(message)}${url ? ` ${webLink(code, url)}` : ''}`;
  const rows = all ? causes : causes.filter(isAlarm);
  const listed = all ? rows : rows.slice(0, LISTED_CAUSES);
  const items = [
    ...listed.flatMap((cause) => [
      itemOf(cause),
      ...(cause.change ? [`  - ${inlineCode(cause.change.text)}`] : []),
      ...Array.from(
        effectRows(cause, all),
        ({ depth, effect, text }) => `${'  '.repeat(depth)}- ${effect ? inlineCode(text) : text}`,
      ),
    ]),
    ...(rows.length > listed.length ? [`- and ${formatNumber(rows.length - listed.length)} more`] : []),
    ...exposureCauses(logs).slice(0, LISTED_CAUSES).map(itemOf),
  ];
  const folded = all ? '' : countFolded(causes);
  const paragraphs = [
    `${heading}: **${state}**. ${inlineCode(verdict)}`,
    items.join('\n'),
    ...(comparison ? comparisonParagraphs(comparison, causes, all) : []),
    `Read ${countContents(logs)}.${folded && ` ${folded}.`}`,
    ...new Set(logs.flatMap(({ digest }) => digest.notes.map(escapeMarkdown))),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
