import {
  type CancellationToken,
  type Disposable,
  EventEmitter,
  Range,
  Uri,
  type ViewColumn,
  window,
  workspace,
} from 'vscode';
import { plainText } from '../../../server/src/protocol/plain-text';
import { Schemes } from '../../../server/src/protocol/schemes';
import { queryOfRecipe, type Recipe, recipeOf, type View } from '../../../server/src/protocol/views';
import { documentOf } from '../active-log';
import type { LanguageServer } from '../language-server';
import { nameOf, tell, withNoticeIfSlow } from '../messages';
import { openTab } from '../navigation';
import { Origins } from './origins';

const LONGEST_TITLE = 60;
const STEMS = { merged: 'merged', new: 'compared' };

interface Placement {
  /** The line of the log at which the cursor should be. */
  readonly line?: number;
  readonly viewColumn?: ViewColumn;
}

interface Derived {
  readonly view: View;
  readonly origins: Origins;
}

/** The read-only documents of views. Each uri holds its recipe, so going back to one that was closed makes it again. */
export class ViewDocuments {
  private readonly derived = new Map<string, Derived>();
  private readonly changed = new EventEmitter<Uri>();

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: LanguageServer,
    subscriptions: Disposable[],
  ) {
    subscriptions.push(
      workspace.registerTextDocumentContentProvider(Schemes.view, this),
      // A change of language also closes a document, and opens it again at once.
      workspace.onDidCloseTextDocument(({ uri }) => {
        if (uri.scheme === Schemes.view) setTimeout(() => documentOf(uri) || this.derived.delete(uri.toString()));
      }),
    );
  }

  originsOf(uri: Uri): Origins | undefined {
    return this.derived.get(uri.toString())?.origins;
  }

  private async derive(recipe: Recipe, token: CancellationToken): Promise<Derived> {
    const uris = 'uris' in recipe ? recipe.uris : [recipe.uri];
    const parents = await Promise.all(
      uris.map(async (uri) => ({
        uri,
        origins: this.originsOf(Uri.parse(uri)),
        fingerprint: await this.server.request('fingerprint', { uri }, token),
      })),
    );
    const view = await this.server.request('view', recipe, token);
    return { view, origins: new Origins(view.segments, view.lineCount, parents) };
  }

  /** Makes a view and shows it. If it is open already, it is brought up to date. */
  async open(recipe: Recipe, placement: Placement = {}): Promise<void> {
    const derived = await withNoticeIfSlow('Making the view', (token) => this.derive(recipe, token));
    const { view, origins } = derived;
    if (view.lineCount === 0 && view.note === null) return tell(`The log has no records for this view: ${view.title}.`);
    const uri = uriOf(recipe, view.title);
    this.derived.set(uri.toString(), derived);
    if (documentOf(uri)) this.changed.fire(uri);
    const line = Math.max(0, origins.firstFrom(placement.line ?? 0));
    await openTab(uri, { selection: new Range(line, 0, line, 0), viewColumn: placement.viewColumn, preview: false });
    if (view.note !== null) void window.showWarningMessage(plainText(view.note));
  }

  async provideTextDocumentContent(uri: Uri, token: CancellationToken): Promise<string> {
    const derived = this.derived.get(uri.toString()) ?? (await this.derive(recipeOf(uri), token));
    this.derived.set(uri.toString(), derived);
    return derived.view.text;
  }
}

/** `minion (errors).log` */
function uriOf(recipe: Recipe, title: string): Uri {
  const stem = 'uris' in recipe ? STEMS[recipe.kind] : nameOf(Uri.parse(recipe.uri)).replace(/\.log$/, '');
  const words = title.replace(/[^\p{L}\p{N}.,:–_-]+/gu, ' ').trim();
  const short = words.length > LONGEST_TITLE ? `${words.slice(0, 10)}…${words.slice(10 - LONGEST_TITLE)}` : words;
  return Uri.from({ scheme: Schemes.view, path: `/${stem} (${short}).log`, query: queryOfRecipe(recipe) });
}
