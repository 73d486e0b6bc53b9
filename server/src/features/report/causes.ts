import { formatNumber, plural } from '../../core/text/phrases';
import { type Cause, isAlarm, isOver } from '../../incident/cause';
import { countFolded, whyThisRank } from '../incident/account';
import { isFold, isListed } from '../incident/judgement';
import { causeBadge, clockTime } from '../labels';
import { type Html, html, link } from './html';
import { quotedMarks } from './quotes';
import { placeLink, type ReportSource, revealAction } from './source';

// These keep the page readable, and its file small, whatever the incident.
const MOST_CAUSES = 40;
const MOST_IN_A_LIST = 60;
const MOST_LESSER_ROWS = 240;
const OPEN_CAUSES = 5;
const SHOWN_EFFECTS = 4;
const QUOTED_LINES = 3;

const andMore = (count: number): Html | false =>
  count > 0 &&
  html`<li class="note">and ${formatNumber(count)} more, which <code>infralog check --all</code> lists</li>`;

/** Draws the causes of one report, and counts the rows that it may still spend on effects and on what is over. */
export class CauseList {
  private room = MOST_LESSER_ROWS;
  private readonly causes: readonly Cause[];

  constructor(private readonly source: ReportSource) {
    this.causes = source.incident.causes.flatMap((cause) => (isFold(cause) ? cause.effects : cause));
  }

  listed(): Html {
    const listed = this.causes.filter((cause) => !this.isFolded(cause));
    const cards = listed.slice(0, MOST_CAUSES).map((cause, index) => this.card(cause, index));
    return html`<ol class="causes">${cards}${andMore(listed.length - cards.length)}</ol>`;
  }

  folded(): Html | false {
    const folded = this.causes.filter((cause) => this.isFolded(cause));
    // Warnings that are over count among them here.
    const title = countFolded(folded.map((cause) => ({ ...cause, severity: 'info' })));
    return (
      folded.length > 0 &&
      html`<details class="section" id="folded"><summary><h2>${title}</h2></summary>${this.rows(folded)}</details>`
    );
  }

  /** What is over has a card only while nothing else is wrong. */
  private isFolded(cause: Cause): boolean {
    return (
      !isListed(cause) ||
      (isOver(cause.standing) && this.source.incident.state !== 'recovered' && cause !== this.causes[0])
    );
  }

  private card(cause: Cause, index: number): Html {
    const isFirst = cause === this.source.incident.causes[0] && isAlarm(cause);
    const heading = isOver(cause.standing) ? 'Earlier, now over' : 'First cause';
    return html`<li class="card ${causeBadge(cause)}">
      ${isFirst && html`<p class="eyebrow">${heading}</p>`}
      <details id="cause ${cause.id}" ${index < OPEN_CAUSES && 'open'}>
        <summary><h3>${this.title(cause)}</h3></summary>
        ${this.account(cause)}${this.effects(cause)}
      </details>
    </li>`;
  }

  private effects({ id, effects }: Cause): Html | false {
    if (effects.length === 0) return false;
    const shown = effects.filter(isAlarm).slice(0, SHOWN_EFFECTS);
    const others = effects.filter((effect) => !shown.includes(effect));
    return html`<div class="effects" role="group" aria-label="Effects">
      ${this.rows(shown)}
      ${others.length > 0 && html`<details class="more" id="more ${id}"><summary>${plural(others.length, shown.length > 0 ? 'more effect' : 'lesser effect')}</summary>${this.rows(others)}</details>`}
    </div>`;
  }

  /** A line for each, which opens to its account. Its effects show without that, so that the chain can be followed. */
  private rows(causes: readonly Cause[]): Html {
    const shown = causes.slice(0, Math.min(MOST_IN_A_LIST, this.room));
    this.room -= shown.length;
    const rows = shown.map(
      (cause) => html`<li class="${causeBadge(cause)}">
        <details id="cause ${cause.id}">
          <summary>${this.title(cause)}${cause.confidence && html`<span class="because">${cause.because}</span>`}</summary>
          ${this.account(cause)}
        </details>
        ${this.effects(cause)}
      </li>`,
    );
    return html`<ol class="rows">${rows}${andMore(causes.length - shown.length)}</ol>`;
  }

  private title({ severity, headline, message, likeness }: Cause): Html {
    const tally = message.startsWith(headline) ? message.slice(headline.length).replace(/ \[\w+\]$/, '') : '';
    const isNews = likeness?.status === 'new' || likeness?.status === 'worse';
    return html`<span class="sign" role="img" aria-label="${severity}"></span>${isNews && html`<span class="tag">${likeness.status}</span> `}${headline}<span class="note">${tally}</span>`;
  }

  private account(cause: Cause): Html {
    const { id, explanation, change, command, url, code, likeness, siblings, signals } = cause;
    const alike = siblings
      .slice(0, MOST_IN_A_LIST)
      .map(({ headline, path, mark }) => html`<li>${link(headline, revealAction(this.source, path, mark))}</li>`);
    return html`<div class="account">
      <p>${explanation} ${likeness?.reason} ${url !== null && /^https?:\/\//.test(url) && html`<a href="${url}" rel="noreferrer">${url}</a>`}</p>
      ${change && html`<div class="change"><strong>What changed.</strong> ${change.text}${placeLink(this.source, change.path, change.mark)}</div>`}
      ${command && html`<p class="command"><code>${command}</code><button class="copy">Copy</button></p>`}
      ${this.evidence(cause)}
      <div class="asides">
        ${alike.length > 0 && html`<details id="alike ${id}"><summary>${formatNumber(siblings.length)} more fail alike</summary><ul>${alike}${andMore(siblings.length - alike.length)}</ul></details>`}
        ${signals.length > 0 && html`<details id="why ${id}"><summary>Why this rank?</summary><ul class="why">${whyThisRank(cause).map((line) => html`<li>${line}</li>`)}</ul></details>`}
        <code>${code}</code>
      </div>
    </div>`;
  }

  /** The best line of each log that reports it, and then first and last ones. A repeat is only named. */
  private evidence({ problems }: Cause): Html {
    const places = problems
      .slice(0, QUOTED_LINES)
      .map((placed) => quotedMarks(placed.problem).map((at) => ({ ...placed, at })));
    const byWorth = [...places.flatMap((own) => own.slice(0, 1)), ...places.flatMap((own) => own.slice(1))];
    const distinct = new Map(byWorth.map((place) => [`${place.at.line} ${place.path}`, place] as const).reverse());
    const chosen = byWorth.filter((place) => distinct.get(`${place.at.line} ${place.path}`) === place);
    const quoted = new Set<string | undefined>();
    const lines = chosen.slice(0, QUOTED_LINES).map(({ path: file, problem, at }) => {
      const time = clockTime(problem.evidence.find(({ line }) => line === at.line)?.ms);
      const [before = '', marked, after] = this.source.quote(file, at) ?? [];
      const isRepeat = quoted.has(marked);
      quoted.add(marked);
      return html`<li>
        <p class="origin">${time && html`<time>${time}</time>`}${placeLink(this.source, file, at)}${isRepeat && 'the same'}</p>
        ${!isRepeat && html`<pre>${before.trimStart()}<mark>${marked}</mark>${after}</pre>`}
      </li>`;
    });
    return html`<ul class="evidence">${lines}</ul>`;
  }
}
