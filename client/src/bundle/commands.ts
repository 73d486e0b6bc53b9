import { commands, Disposable, EventEmitter, type Uri, workspace } from 'vscode';
import { Commands } from '../../../server/src/protocol/commands';
import { plainText } from '../../../server/src/protocol/plain-text';
import { BUNDLE_SCHEME } from '../../../server/src/protocol/schemes';
import { activeLog } from '../active-log';
import { areOnDisk, BUNDLE_KINDS, type Choice, choosePaths, chosenInExplorer, findLogs } from '../choose';
import type { LanguageServer } from '../language-server';
import { nameOf, registerCommand, tell } from '../messages';
import type { ViewDocuments } from '../views/documents';
import type { OpenBundle } from './open-bundle';
import { saveRedacted } from './save-redacted';

/** Each is read again for the view, and a member of an archive is unpacked on its own. */
const MOST_SHOWN_LOGS = 20;

export function registerBundle(server: LanguageServer, bundle: OpenBundle, documents: ViewDocuments): Disposable {
  async function analyse(clicked?: unknown, selected?: unknown): Promise<void> {
    const uris =
      chosenInExplorer(clicked, selected) ??
      (await choosePaths(BUNDLE_KINDS, { title: 'Analyse folder or archive', openLabel: 'Analyse' }));
    if (!uris || !areOnDisk(uris)) return;
    await bundle.analyse(uris);
    await commands.executeCommand(Commands.showView);
    await commands.executeCommand(Commands.showBundleReport);
  }

  /** The active log; but the open incident, if that log is a part of it or there is none. */
  function comparedUris(): readonly Uri[] | undefined {
    const uri = activeLog()?.uri;
    const isOwn = uri?.scheme === 'file' || uri?.scheme === 'untitled';
    return uri && (isOwn || !bundle.uris) ? [uri] : bundle.uris;
  }

  async function compare(clicked?: unknown, selected?: unknown): Promise<void> {
    const uris = chosenInExplorer(clicked, selected) ?? comparedUris();
    if (!uris) return tell('Open a log, or choose a log or a folder in the Explorer.');
    const baseline = await pickGood(uris);
    if (!baseline || !areOnDisk([...uris, ...baseline])) return;
    await bundle.analyse(uris, baseline);
    await commands.executeCommand(Commands.showView);
    await showNewRecords();
  }

  async function showNewRecords(): Promise<void> {
    const comparison = bundle.status?.comparison;
    if (!comparison) return tell('Compare with a good log first.');
    const uris = comparison.urisWithNews.slice(0, MOST_SHOWN_LOGS);
    if (uris.length > 0) await documents.open({ kind: 'new', uris });
    else tell(comparison.summary);
  }

  /** The summary is where the row of the Problems panel that names the first cause leads. */
  const summaryChanged = new EventEmitter<Uri>();
  return Disposable.from(
    workspace.registerTextDocumentContentProvider(BUNDLE_SCHEME, {
      onDidChange: summaryChanged.event,
      provideTextDocumentContent: async () => (await server.request('summary', {})) ?? 'The incident is closed.',
    }),
    bundle.onDidChange(() => {
      for (const { uri } of workspace.textDocuments) if (uri.scheme === BUNDLE_SCHEME) summaryChanged.fire(uri);
    }),
    registerCommand(Commands.analyseBundle, analyse),
    registerCommand(Commands.analyseBundleAgain, () => bundle.analyseAgain()),
    registerCommand(Commands.saveRedactedBundle, (clicked) => saveRedacted(server, bundle, clicked)),
    registerCommand(Commands.closeBundle, () => bundle.close()),
    registerCommand(Commands.compareWithGood, compare),
    registerCommand(Commands.showNewRecords, showNewRecords),
  );
}

async function pickGood(compared: readonly Uri[]): Promise<readonly Uri[] | undefined> {
  const title = `Compare ${plainText(compared.slice(0, 3).map(nameOf).join(', '))} with a good log`;
  const others = (await findLogs()).filter(
    (uri) => uri.scheme === 'file' && !compared.some(({ path }) => `${uri.path}/`.startsWith(`${path}/`)),
  );
  const choices: Choice[] = [
    { label: '$(folder) A folder…', isFolder: true },
    { label: '$(file-zip) A file or an archive…' },
    ...others.map((uri) => ({ uri, label: nameOf(uri), description: plainText(workspace.asRelativePath(uri)) })),
  ];
  return choosePaths(choices, { title, placeHolder: 'The logs of a run that worked', openLabel: 'Compare' });
}
