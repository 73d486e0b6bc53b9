import { type QuickPickItem, QuickPickItemKind, ThemeIcon, type Uri, window } from 'vscode';
import { timeText } from '../../../server/src/protocol/logged-time';
import { plainText } from '../../../server/src/protocol/plain-text';
import { type FocusChoice, FocusChoicesRequest, type Recipe } from '../../../server/src/protocol/views';
import { iconOf } from '../icons';
import { nameOf } from '../messages';
import type { Server } from '../server';
import type { QueryBox } from './query-box';

const CONTEXTS = [0, 3, 10, 50];
const MINUTE_MS = 60_000;
/** By the field that a choice's query starts with. */
const ICONS: Readonly<Record<string, string>> = { pod: 'package', pid: 'server-process', since: 'watch' };
// These mean something only in one log, and are not worth remembering.
const OF_ONE_LOG = /^(?:problem|job|request):/;

interface Item extends QuickPickItem {
  readonly query?: string;
  /** The start of a query that is left to the user to finish. */
  readonly begun?: string;
}

/** The two ways to write a query: to pick it, or to type it. The amount of context is kept from one time to the next. */
export class FocusPicker {
  private context = 0;

  constructor(
    private readonly server: Server,
    private readonly box: QueryBox,
  ) {}

  async type(log: Uri, begun: string = ''): Promise<Recipe | undefined> {
    return this.recipeFor(log, await this.box.ask(log, begun));
  }

  async pick(log: Uri, line: number): Promise<Recipe | undefined> {
    const { choices, ms } = await this.server.request(FocusChoicesRequest, { uri: log.toString(), line });
    const atCursor = choices.filter(({ group }) => group === 'At the cursor');
    const times = ms !== null && `since:${timeText(ms)} until:${timeText(ms + MINUTE_MS)}`;
    for (;;) {
      const contextItem: Item = { label: `Context: ${contextText(this.context)}…`, iconPath: new ThemeIcon('unfold') };
      const items: Item[] = [
        ...itemsOf(atCursor),
        { label: '', kind: QuickPickItemKind.Separator },
        ...(times ? [{ label: 'A time range…', iconPath: new ThemeIcon('watch'), begun: times }] : []),
        { label: 'A pod…', iconPath: new ThemeIcon('package'), begun: 'pod:' },
        { label: 'A query…', iconPath: new ThemeIcon('filter'), begun: '' },
        contextItem,
        ...itemsOf(choices.slice(atCursor.length)),
      ];
      const item = await window.showQuickPick(items, { title: `Focus ${nameOf(log)} on`, matchOnDescription: true });
      if (item?.begun !== undefined) return this.type(log, item.begun);
      if (item !== contextItem) return this.recipeFor(log, item?.query);
      const amounts = CONTEXTS.map((count) => ({ label: contextText(count), count }));
      this.context = (await window.showQuickPick(amounts, { title: 'Context' }))?.count ?? this.context;
    }
  }

  private async recipeFor(log: Uri, query: string | undefined): Promise<Recipe | undefined> {
    if (query === undefined) return undefined;
    if (!OF_ONE_LOG.test(query)) await this.box.remember(query);
    return { kind: 'focus', uri: log.toString(), query, context: this.context };
  }
}

function contextText(count: number): string {
  return count === 0 ? 'none' : `${count} records on either side`;
}

function itemsOf(choices: readonly FocusChoice[]): Item[] {
  return choices.flatMap(({ group, label, detail, badge, query }, index): Item[] => [
    ...(group === choices[index - 1]?.group ? [] : [{ label: group, kind: QuickPickItemKind.Separator }]),
    {
      label: plainText(label),
      description: plainText(detail),
      iconPath: badge ? iconOf(badge) : new ThemeIcon(ICONS[query.slice(0, query.indexOf(':'))] ?? 'server'),
      query,
    },
  ]);
}
