// The report on an incident, as the markup that the editor's page and the HTML file share.
import { formatNumber, plural } from '../../core/text/phrases';
import type { Cause, Incident } from '../../incident/cause';
import type { Badge } from '../../protocol/editor';
import { STATE_WORDS } from '../../protocol/plain-text';
import { maskSecrets } from '../../secrets/mask';
import { comparisonSummary, differenceLists } from '../baseline/differences';
import { countContents } from '../incident/account';
import { periodText, type Table, tablesOf } from '../overview/tables';
import { CauseList } from './causes';
import { type Html, html, link } from './html';
import { placeLink, type ReportSource } from './source';

const MOST_ROWS = 50;
/** A longer table or list starts folded. */
const MOST_OPEN_ROWS = 12;
const MOST_NOTES = 10;

const BADGES: Readonly<Record<Incident['state'], Badge>> = {
  failing: 'error',
  degraded: 'warning',
  recovered: 'recovered',
  healthy: 'succeeded',
  unknown: 'unfinished',
};

/** The page's script draws the timeline in the element that is left empty for it. */
export function reportOf(source: ReportSource): string {
  const causes = new CauseList(source);
  const notes = new Set([...source.overview.notes, ...source.logs.flatMap(({ digest }) => digest.notes)]);
  return html`${heading(source)}${gapList(source)}${causes.listed()}${comparison(source)}${exposureList(source)}
    <div id="timeline"></div>
    ${tablesOf(source.overview).map((table) => tableSection(source, table))}
    ${causes.folded()}
    <footer class="note">
      ${[...notes].slice(0, MOST_NOTES).map((note) => html`<p>${maskSecrets(source.shorten(note))}</p>`)}
      <p>Made by Infralog. The secrets that it knows are masked; names and addresses are not.</p>
    </footer>`.markup;
}

function heading({ title, incident, logs, overview, muted }: ReportSource): Html {
  return html`<header class="${BADGES[incident.state]}">
    <p class="subject"><strong class="state"><span class="sign"></span>${STATE_WORDS[incident.state]}</strong> ${maskSecrets(title)}</p>
    <h1>${incident.verdict}</h1>
    <p class="note">
      Read ${countContents(logs)}. ${periodText(overview)}
      ${muted > 0 && `The configuration mutes ${plural(muted, 'problem')}.`}
    </p>
  </header>`;
}

function section(title: string, rows: number, omitted: number, content: Html): Html {
  const count = omitted > 0 ? `${formatNumber(rows)} of ${formatNumber(rows + omitted)}` : formatNumber(rows);
  return html`<details class="section" id="${title}" ${rows <= MOST_OPEN_ROWS && 'open'}>
    <summary><h2>${title} <span class="note">${count}</span></h2></summary>${content}
  </details>`;
}

function listSection<T>(title: string, items: readonly T[], rowOf: (item: T) => Html): Html | false {
  const rows = items.slice(0, MOST_ROWS).map((item) => html`<li>${rowOf(item)}</li>`);
  return (
    rows.length > 0 && section(title, rows.length, items.length - rows.length, html`<ul class="list">${rows}</ul>`)
  );
}

function gapList({ gaps, shorten }: ReportSource): Html | false {
  return listSection('Not read whole', gaps, ({ path, reason }) => html`${maskSecrets(shorten(`${path}: ${reason}`))}`);
}

function exposureList(source: ReportSource): Html | false {
  const rowOf = ({ message, explanation, path, mark }: Cause): Html =>
    html`<span title="${explanation}">${message}</span>${placeLink(source, path, mark)}`;
  return listSection('Exposed secrets', source.exposures, rowOf);
}

function comparison(source: ReportSource): Html | undefined {
  const { comparison: compared, causes } = source.incident;
  if (!compared) return undefined;
  const lists = differenceLists(compared, true).map(({ title, rows }) =>
    listSection(title, rows, ({ text, path, mark }) => html`<span>${text}</span>${placeLink(source, path, mark)}`),
  );
  return html`<p class="compared">${source.shorten(comparisonSummary(compared, causes))}</p>${lists}`;
}

/** A row's longest text opens its filter, if it has one. */
function tableSection(source: ReportSource, { title, columns, rows, omitted }: Table): Html {
  const isFigure = columns.map((_, column) => rows.some(({ cells }) => cells[column]?.value !== undefined));
  const widths = columns.map((_, column) =>
    isFigure[column] ? 0 : Math.max(...rows.map(({ cells }) => cells[column]?.text.length ?? 0)),
  );
  const widest = widths.indexOf(Math.max(...widths));
  const classOf = (column: number): string => (isFigure[column] ? 'figure' : column === widest ? 'wide' : '');
  // In half a window a table scrolls sideways, and its text must not start out of sight.
  const inOrder = (cells: readonly Html[]): readonly Html[] =>
    widest > 1 ? cells.toSpliced(widest, 1).toSpliced(1, 0, ...cells.slice(widest, widest + 1)) : cells;
  const hasPlaces = rows.some(({ path }) => path !== undefined);
  const body = rows.map(({ cells, path, line = 1, query }) => {
    const uri = source.hasLinks && path !== undefined ? source.uriOf(path) : undefined;
    const filter = uri && query ? ({ kind: 'filter', uri, query } as const) : undefined;
    const place = path !== undefined && placeLink(source, path, { line: line - 1, start: 0, end: 0 });
    const shown = cells.map(
      ({ text, value }, column) =>
        html`<td class="${classOf(column)}"${value !== undefined && html` data-value="${value}"`}>${link(text, column === widest ? filter : undefined)}</td>`,
    );
    return html`<tr>${inOrder(shown)}${hasPlaces && html`<td>${place}</td>`}</tr>`;
  });
  const head = [...columns, ...(hasPlaces ? ['Where'] : [])].map(
    (name, column) => html`<th class="${classOf(column)}"><button>${name}</button></th>`,
  );
  const table = html`<div class="table"><table><thead><tr>${inOrder(head)}</tr></thead><tbody>${body}</tbody></table></div>`;
  return section(title, rows.length, omitted, table);
}
