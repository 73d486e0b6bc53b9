import type { Log } from '../../analysis/log';
import { type Mark, rangeOfMark } from '../../core/text/position';
import type { NamedDigest } from '../../incident/cause';
import type { Overview } from '../../protocol/overview';
import type { Action } from '../../protocol/report';
import { maskSecrets } from '../../secrets/mask';
import type { Bundle, Unread } from '../incident/bundle';
import type { Judgement, ShownIncident } from '../incident/judgement';
import { overviewOf } from '../overview/overview';
import { type Html, html, link } from './html';
import { keyOf, type Quote, quoteAt } from './quotes';

/** The most rows of a table. */
const MOST_ROWS = 50;

/** What a report is made from: one log, or a bundle. */
export interface ReportSource extends ShownIncident, Pick<Bundle, 'title' | 'shorten'> {
  readonly logs: readonly NamedDigest[];
  readonly gaps: readonly Unread[];
  readonly overview: Overview;
  /** In the editor a place leads to its line. A file has nothing to lead to. */
  readonly hasLinks: boolean;
  quote(path: string, mark: Mark): Quote | undefined;
}

const overviews = new WeakMap<ShownIncident, Overview>();

/** The timeline asks again at every zoom. */
function overviewIn(shown: ShownIncident, logs: readonly NamedDigest[]): Overview {
  const overview = overviews.get(shown) ?? overviewOf(logs, shown.incident, MOST_ROWS);
  overviews.set(shown, overview);
  return overview;
}

export function logSource(log: Log, judgement: Judgement, title: string): ReportSource {
  const logs = [{ path: judgement.path, digest: log.analysis }];
  return {
    ...judgement,
    title,
    logs,
    gaps: [],
    overview: overviewIn(judgement, logs),
    hasLinks: true,
    shorten: (text) => text,
    quote: (_, mark) => quoteAt(log, mark),
  };
}

export function bundleSource(bundle: Bundle, hasLinks: boolean): ReportSource {
  const logs = [...bundle.logs.values()];
  const quote: ReportSource['quote'] = (path, mark) => bundle.logs.get(path)?.quotes?.get(keyOf(mark));
  return { ...bundle, logs, overview: overviewIn(bundle, logs), hasLinks, quote };
}

export function revealAction({ hasLinks, uriOf }: ReportSource, path: string, mark: Mark): Action | undefined {
  return hasLinks ? { kind: 'reveal', uri: uriOf(path), range: rangeOfMark(mark) } : undefined;
}

/** `kubelet.log:12`; or `line 12`, where there is no other log. */
export function placeLink(source: ReportSource, path: string, mark: Mark): Html {
  const isAlone = source.logs.length === 1 && source.logs[0]?.path === path;
  const name = isAlone ? 'line ' : `${maskSecrets(source.shorten(path))}:`;
  const text = `${name}${mark.line + 1}`;
  return html`<span class="place" title="${text}"><bdi>${link(text, revealAction(source, path, mark))}</bdi></span>`;
}
