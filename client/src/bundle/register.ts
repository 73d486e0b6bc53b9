import { commands, Disposable, EventEmitter, type Uri, window, workspace } from 'vscode';
import { BundleSummaryRequest, BundleTreeRequest } from '../../../server/src/protocol/bundle';
import { Commands } from '../../../server/src/protocol/commands';
import { plainText } from '../../../server/src/protocol/plain-text';
import { BUNDLE_SCHEME } from '../../../server/src/protocol/schemes';
import { verdictText } from '../../../server/src/protocol/verdict';
import { putSummary } from '../commands/copy';
import { plural, problemCounts } from '../messages';
import type { Server } from '../server';
import { itemOf, type Row, rowsOf } from '../tree-rows';
import { areOnDisk, type Choice, choosePaths, chosenInExplorer } from './choose';
import { serveEvidence } from './evidence';
import type { OpenBundle } from './open-bundle';

const KINDS: readonly Choice[] = [
  { label: '$(folder) A folder…', description: 'a must-gather, /var/log', isFolder: true },
  { label: '$(file-zip) An archive…', description: 'tar or zip, compressed or not' },
];

export function registerBundle(server: Server, bundle: OpenBundle): Disposable {
  async function analyse(clicked?: unknown, selected?: unknown): Promise<void> {
    const uris =
      chosenInExplorer(clicked, selected) ??
      (await choosePaths(KINDS, { title: 'Analyse folder or archive', openLabel: 'Analyse' }));
    if (!uris || !areOnDisk(uris)) return;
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
