// The two ways to write a query: to type it, or to pick it.
import { type Memento, type QuickPickItem, QuickPickItemKind, ThemeIcon, type Uri, window } from 'vscode';
import { timeText } from '../../../server/src/protocol/logged-time';
import { plainText } from '../../../server/src/protocol/plain-text';
import type { FocusChoice, Recipe, Suggestion } from '../../../server/src/protocol/views';
import type { LanguageServer } from '../language-server';
import { iconOf, nameOf } from '../messages';

const RECENT = 'infralog.recentQueries';
const MOST_RECENT = 10;

interface Item extends QuickPickItem {
  /** To choose it puts this in the box. Any other item runs what is there. */
  readonly writes?: string;
  readonly runs?: string;
}

/** Where a query is typed. It offers the log's own values, says what is wrong, and remembers recent queries. */
export class QueryBox {
  constructor(
    private readonly server: LanguageServer,
    private readonly memory: Memento,
  ) {}

  async remember(query: string): Promise<void> {
    await this.memory.update(RECENT, [...new Set([query, ...this.recent])].slice(0, MOST_RECENT));
  }

  /** Gives only a query that is free of mistakes. */
  ask(log: Uri, begun: string): Promise<string | undefined> {
    const box = window.createQuickPick<Item>();
    box.title = `Filter ${nameOf(log)}`;
    box.placeholder = 'level:error pod:web-1 -"a phrase"';
    // A value that is given before the box shows would be selected, and lost at the first key.
    box.show();
    // To set an empty one would erase what is typed before it arrives.
    if (begun !== '') box.value = begun;
    /** The text that the items were made for. */
    let listed: string | undefined;

    const list = async (query: string): Promise<void> => {
      box.busy = true;
      const first = query.trim() === '' ? this.recentItems() : [await this.verdictOn(query)];
      const show = (items: Item[]): void => {
        if (box.value !== query) return;
        box.items = items;
        listed = query;
      };
      show(first);
      // The first search of a large log for its pods takes a while, and the query can be run meanwhile.
      const suggestions = await this.server.request('suggestions', { uri: log.toString(), query });
      show([...first, separator('Add'), ...suggestions.map(suggestionItem)]);
      if (box.value === query) box.busy = false;
    };

    return new Promise<string | undefined>((resolve, reject) => {
      const accept = async (): Promise<void> => {
        const { value } = box;
        const item = listed === value ? box.selectedItems[0] : undefined;
        if (item?.writes !== undefined) {
          box.value = item.writes;
          return list(item.writes);
        }
        const query = item?.runs ?? value.trim();
        if (!(await this.server.request('queryMistake', { query }))) resolve(query);
      };
      box.onDidChangeValue((query) => list(query).catch(reject));
      box.onDidAccept(() => accept().catch(reject));
      box.onDidHide(() => resolve(undefined));
      list(begun).catch(reject);
    }).finally(() => box.dispose());
  }

  private get recent(): string[] {
    return this.memory.get<string[]>(RECENT, []);
  }

  private recentItems(): Item[] {
    const iconPath = new ThemeIcon('history');
    return [separator('Recent'), ...this.recent.map((query) => ({ label: plainText(query), iconPath, runs: query }))];
  }

  /** Its label is the whole text, so that the box, which sorts by likeness to that, keeps it first. */
  private async verdictOn(query: string): Promise<Item> {
    const mistake = await this.server.request('queryMistake', { query });
    const item = { label: plainText(query), alwaysShow: true };
    if (!mistake) return { ...item, description: 'show these records', iconPath: new ThemeIcon('filter') };
    const detail = plainText(`At "${query.slice(mistake.start, mistake.end)}": ${mistake.message}`);
    return { ...item, detail, iconPath: new ThemeIcon('warning') };
  }
}

function separator(label: string): QuickPickItem {
  return { label, kind: QuickPickItemKind.Separator };
}

function suggestionItem({ label, detail, query }: Suggestion): Item {
  const iconPath = new ThemeIcon('add');
  return { label: plainText(label), description: plainText(detail), iconPath, alwaysShow: true, writes: query };
}

const CONTEXTS = [0, 3, 10, 50];
const MINUTE_MS = 60_000;
/** By the field that a choice's query starts with. */
const ICONS: Readonly<Record<string, string>> = { pod: 'package', pid: 'server-process', since: 'watch' };
// These mean something only in one log, and are not worth remembering.
const OF_ONE_LOG = /^(?:problem|job|request):/;

interface PickerItem extends QuickPickItem {
  readonly query?: string;
  /** The start of a query that is left to the user to finish. */
  readonly begun?: string;
}

/** Offers what there is to focus on. The amount of context is kept from one time to the next. */
export class FocusPicker {
  private context = 0;

  constructor(
    private readonly server: LanguageServer,
    private readonly box: QueryBox,
  ) {}

  async type(log: Uri, begun: string = ''): Promise<Recipe | undefined> {
    return this.recipeFor(log, await this.box.ask(log, begun));
  }

  async pick(log: Uri, line: number): Promise<Recipe | undefined> {
    const { choices, ms } = await this.server.request('focusChoices', { uri: log.toString(), line });
    const atCursor = choices.filter(({ group }) => group === 'At the cursor');
    const times = ms !== null && `since:${timeText(ms)} until:${timeText(ms + MINUTE_MS)}`;
    for (;;) {
      const contextItem: PickerItem = {
        label: `Context: ${contextText(this.context)}…`,
        iconPath: new ThemeIcon('unfold'),
      };
      const items: PickerItem[] = [
        ...itemsOf(atCursor),
        separator(''),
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

function itemsOf(choices: readonly FocusChoice[]): PickerItem[] {
  return choices.flatMap(({ group, label, detail, badge, query }, index): PickerItem[] => [
    ...(group === choices[index - 1]?.group ? [] : [separator(group)]),
    {
      label: plainText(label),
      description: plainText(detail),
      iconPath: badge ? iconOf(badge) : new ThemeIcon(ICONS[query.slice(0, query.indexOf(':'))] ?? 'server'),
      query,
    },
  ]);
}
