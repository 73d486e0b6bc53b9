// How the user chooses logs, folders and archives.

import { type QuickPickItem, Uri, window, workspace } from 'vscode';
import type { BundleStatus } from '../../server/src/protocol/bundle';
import { plainText } from '../../server/src/protocol/plain-text';
import { documentOf, isLog, tabUris } from './active-log';
import { nameOf } from './messages';

export interface Choice extends QuickPickItem {
  /** Without one, a dialog asks. On Windows and Linux it cannot offer both folders and files. */
  readonly uri?: Uri;
  readonly isFolder?: boolean;
}

export const BUNDLE_KINDS: readonly Choice[] = [
  { label: '$(folder) A folder…', description: 'a must-gather, /var/log', isFolder: true },
  { label: '$(file-zip) An archive…', description: 'tar or zip, compressed or not' },
];

/** The Explorer passes a command what was clicked, and then all that is selected. */
export function chosenInExplorer(clicked: unknown, selected: unknown): Uri[] | undefined {
  const all = Array.isArray(selected) && selected.length > 0 ? selected : [clicked];
  const uris = all.filter((item) => item instanceof Uri);
  return uris.length > 0 ? uris : undefined;
}

export async function choosePaths(
  choices: readonly Choice[],
  { title, placeHolder, openLabel }: { title: string; placeHolder?: string; openLabel: string },
): Promise<readonly Uri[] | undefined> {
  const choice = await window.showQuickPick(choices, { title, placeHolder, matchOnDescription: true });
  if (!choice) return undefined;
  if (choice.uri) return [choice.uri];
  const kinds = { canSelectFolders: choice.isFolder === true, canSelectFiles: !choice.isFolder };
  return window.showOpenDialog({ title, openLabel, canSelectMany: true, ...kinds });
}

/** Where one is not, the user has been told. */
export function areOnDisk(uris: readonly Uri[]): boolean {
  const foreign = uris.find(({ scheme }) => scheme !== 'file');
  if (foreign)
    void window.showErrorMessage(`${nameOf(foreign)} is not a file on the workspace's machine. Save it there first.`);
  return !foreign;
}

const MOST_LISTED = 500;
// Salt's own logs have no extension.
const LOG_FILES = '{**/*.log,**/*.log.*,**/master,**/minion}';

/** Each member of an archive is unpacked on its own, and a view holds only so much. */
const MOST_TICKED = 8;

/** Asks which of a bundle's logs to merge. Those that tell of the first cause and its effects are ticked. */
export async function pickBundled({ title, logs }: BundleStatus): Promise<readonly Uri[] | undefined> {
  const items = logs.map(({ uri, name, program, isInvolved }, index) => ({
    uri,
    label: plainText(program),
    description: plainText(name),
    picked: logs.length <= MOST_TICKED || (isInvolved && index < MOST_TICKED),
  }));
  const options = { title: `Merge logs of ${plainText(title)}`, canPickMany: true, matchOnDescription: true } as const;
  return (await window.showQuickPick(items, options))?.map(({ uri }) => Uri.parse(uri));
}

/** The open logs, and then those in the workspace. */
export async function findLogs(): Promise<Uri[]> {
  const open = tabUris().filter((uri) => {
    const document = documentOf(uri);
    return document ? isLog(document) : uri.path.endsWith('.log');
  });
  const found = await workspace.findFiles(LOG_FILES, '**/{.git,node_modules}/**', MOST_LISTED);
  const all = [...open, ...found.sort((a, b) => a.path.localeCompare(b.path))];
  return [...new Map(all.map((uri) => [uri.toString(), uri])).values()];
}

/** Asks which logs to merge. */
export async function pickLogs(): Promise<readonly Uri[] | undefined> {
  const uris = await findLogs();
  const title = 'Merge logs by time';
  if (uris.length < 2) return window.showOpenDialog({ title, canSelectMany: true, openLabel: 'Merge' });

  const items = uris.map((uri) => {
    const folder = workspace.asRelativePath(uri).split('/').slice(0, -1).join('/');
    return { uri, label: nameOf(uri), description: plainText(folder) };
  });
  const options = { title, placeHolder: 'Choose two or more', canPickMany: true, matchOnDescription: true } as const;
  return (await window.showQuickPick(items, options))?.map(({ uri }) => uri);
}
