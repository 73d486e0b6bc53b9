import { type Memento, type QuickPickItem, QuickPickItemKind, ThemeIcon, type Uri, window } from 'vscode';
import { plainText } from '../../../server/src/protocol/plain-text';
import { QueryMistakeRequest, type Suggestion, SuggestionsRequest } from '../../../server/src/protocol/views';
import { nameOf } from '../messages';
import type { Server } from '../server';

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
    private readonly server: Server,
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
    box.value = begun;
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
      const suggestions = await this.server.request(SuggestionsRequest, { uri: log.toString(), query });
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
        if (!(await this.server.request(QueryMistakeRequest, { query }))) resolve(query);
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
    const mistake = await this.server.request(QueryMistakeRequest, { query });
    const item = { label: plainText(query), alwaysShow: true };
    if (!mistake) return { ...item, description: 'show these records', iconPath: new ThemeIcon('filter') };
    const detail = plainText(`At "${query.slice(mistake.start, mistake.end)}": ${mistake.message}`);
    return { ...item, detail, iconPath: new ThemeIcon('warning') };
  }
}

function separator(label: string): Item {
  return { label, kind: QuickPickItemKind.Separator };
}

function suggestionItem({ label, detail, query }: Suggestion): Item {
  const iconPath = new ThemeIcon('add');
  return { label: plainText(label), description: plainText(detail), iconPath, alwaysShow: true, writes: query };
}
