import { commands, Disposable, EventEmitter, Uri, window, workspace } from 'vscode';
import { BundleSummaryRequest, BundleTreeRequest } from '../../../server/src/protocol/bundle';
import { Commands } from '../../../server/src/protocol/commands';
import { plainText } from '../../../server/src/protocol/plain-text';
import { BUNDLE_SCHEME } from '../../../server/src/protocol/schemes';
import { verdictText } from '../../../server/src/protocol/verdict';
import { putSummary } from '../commands/copy';
import type { LanguageServer } from '../language-server';
import { nameOf, plural, problemCounts } from '../messages';
import type { Server } from '../server';
import { itemOf, type Row, rowsOf } from '../tree-rows';
import { serveEvidence } from './evidence';
import type { OpenBundle } from './open-bundle';

export function registerBundle(server: LanguageServer, bundle: OpenBundle): Disposable {
  /** The Explorer passes what was clicked, and then all that is selected. */
  async function analyse(clicked?: unknown, selected?: unknown): Promise<void> {
    const given = [selected, [clicked]].map(urisIn).find((list) => list.length > 0);
    const uris = given ?? (await pickBundle());
    if (!uris) return;
    const foreign = uris.find(({ scheme }) => scheme !== 'file');
    if (foreign)
      return void window.showErrorMessage(`${nameOf(foreign)} is not on the disk of this workspace's machine.`);
    await bundle.analyse(uris);
    await commands.executeCommand(Commands.showBundleView);
  }

  return Disposable.from(
    serveEvidence(server),
    showBundleTree(server, bundle),
    serveSummary(server, bundle),
    commands.registerCommand(Commands.analyseBundle, analyse),
    commands.registerCommand(Commands.analyseBundleAgain, () => bundle.analyseAgain()),
    commands.registerCommand(Commands.closeBundle, () => bundle.close()),
    commands.registerCommand(Commands.copyBundleSummary, async () =>
      putSummary(await server.request(BundleSummaryRequest, {})),
    ),
  );
}

export const urisIn = (list: unknown): Uri[] => (Array.isArray(list) ? list.filter((item) => item instanceof Uri) : []);

/** On Windows and Linux one dialog cannot offer both folders and files. */
async function pickBundle(): Promise<readonly Uri[] | undefined> {
  const title = 'Analyse folder or archive';
  const choices = [
    { label: '$(folder) A folder…', description: 'a must-gather, /var/log', isFolder: true },
    { label: '$(file-zip) An archive…', description: 'tar or zip, compressed or not', isFolder: false },
  ];
  const choice = await window.showQuickPick(choices, { title });
  if (!choice) return undefined;
  const kinds = { canSelectFolders: choice.isFolder, canSelectFiles: !choice.isFolder };
  return window.showOpenDialog({ title, openLabel: 'Analyse', canSelectMany: true, ...kinds });
}

/** Where the row of the Problems panel that names the first cause leads. */
function serveSummary(server: Server, bundle: OpenBundle): Disposable {
  const changed = new EventEmitter<Uri>();
  return Disposable.from(
    changed,
    workspace.registerTextDocumentContentProvider(BUNDLE_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: async () =>
        (await server.request(BundleSummaryRequest, {})) ?? 'The incident is closed.',
    }),
    bundle.onDidChange(() => {
      for (const { uri } of workspace.textDocuments) if (uri.scheme === BUNDLE_SCHEME) changed.fire(uri);
    }),
  );
}

function showBundleTree(server: Server, bundle: OpenBundle): Disposable {
  const changed = new EventEmitter<void>();
  const top = { root: '', id: 'bundle', path: [] };
  const view = window.createTreeView<Row>('infralog.bundle', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: async (row) =>
        bundle.status ? rowsOf(row ?? top, await server.request(BundleTreeRequest, { path: row?.path ?? [] })) : [],
      getTreeItem: itemOf,
    },
  });
  const listener = bundle.onDidChange(() => {
    const { status } = bundle;
    view.title = status && plainText(status.title);
    view.description = status && plural(status.logs.length, 'log');
    view.message = status && plainText([verdictText(status), status.comparison?.summary ?? []].flat().join(' '));
    view.badge = status && { value: status.problems.error, tooltip: problemCounts(status) };
    changed.fire();
  });
  return Disposable.from(view, changed, listener);
}
