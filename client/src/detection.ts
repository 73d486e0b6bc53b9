// When a document becomes a log, and when the server starts.
import { Disposable, type Memento, Range, type TextDocument, Uri, workspace } from 'vscode';
import { looksLikeLog, onlyQuotesLog } from '../../server/src/domains/sniff';
import { PROJECT_FOLDER } from '../../server/src/protocol/schemes';
import { giveLogLanguage, isLog, isServed, lengthOf } from './active-log';
import { SAMPLE_SIZE } from './file-sample';
import type { LanguageServer } from './language-server';
import { reportError } from './messages';

/** Short enough to get ahead of VS Code's own guess at a paste's language. */
const PAUSE_MS = 150;
const DECLINED = 'declinedLogs';
const MOST_DECLINED = 200;

/** Gives a plain-text document that holds a log the `log` language, and starts the server at the first log that is ours. */
export function detectLogs(server: LanguageServer, memory: Memento): Disposable {
  const languageOf = new WeakMap<TextDocument, string>();
  const chosen = new WeakSet<TextDocument>();
  const waiting = new Set<TextDocument>();
  const declined = (): string[] => memory.get<string[]>(DECLINED, []);

  /** A change of language closes a document and opens the same object again. */
  function opened(document: TextDocument): void {
    const before = languageOf.get(document);
    languageOf.set(document, document.languageId);
    if (before !== undefined && before !== document.languageId) chosen.add(document);
    if (before === 'log' && document.languageId !== 'log' && document.uri.scheme === 'file') {
      void memory.update(DECLINED, [...declined(), document.uri.toString()].slice(-MOST_DECLINED));
    }
    examine(document);
  }

  function mayBecomeLog(document: TextDocument): boolean {
    return (
      document.languageId === 'plaintext' &&
      isServed(document.uri) &&
      !chosen.has(document) &&
      !declined().includes(document.uri.toString()) &&
      workspace.getConfiguration('infralog', document).get('detectLogs', true)
    );
  }

  function isUndecided(document: TextDocument): boolean {
    return isLog(document) ? !server.isStarted : mayBecomeLog(document);
  }

  function examine(document: TextDocument): void {
    if (document.isClosed || !isUndecided(document) || !holdsLog(document)) return;
    if (isLog(document)) void server.start();
    else if (!isRunbook(document)) giveLogLanguage(document);
  }

  function changed(document: TextDocument): void {
    if (waiting.has(document) || !isUndecided(document)) return;
    waiting.add(document);
    setTimeout(() => {
      waiting.delete(document);
      examine(document);
    }, PAUSE_MS);
  }

  for (const document of workspace.textDocuments) opened(document);
  return Disposable.from(
    workspace.onDidOpenTextDocument(opened),
    workspace.onDidChangeTextDocument(({ document }) => changed(document)),
  );
}

/** By its start and its end, since a log may follow pages of other text. */
function holdsLog(document: TextDocument): boolean {
  const length = lengthOf(document);
  const sample = (from: number): string =>
    document.getText(new Range(document.positionAt(from), document.positionAt(from + SAMPLE_SIZE)));
  return looksLikeLog(sample(0)) || (length > SAMPLE_SIZE && looksLikeLog(sample(length - SAMPLE_SIZE)));
}

/** What is pasted into an untitled document is there to be read as a log, whatever words came with it. */
function isRunbook(document: TextDocument): boolean {
  return !document.isUntitled && lengthOf(document) <= SAMPLE_SIZE && onlyQuotesLog(document.getText());
}

export function exists(uri: Uri): Thenable<boolean> {
  return workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}

/**
 * Tells the server when a project folder or the trust in it changes. A team's rules apply to any log, and their files
 * can have mistakes, so with them the server does not wait for a log of Salt or Kubernetes.
 */
export function followProject(server: LanguageServer): Disposable {
  async function startIfConfigured(): Promise<void> {
    if (server.isStarted) return;
    const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
    const found = await Promise.all(folders.map(({ uri }) => exists(Uri.joinPath(uri, PROJECT_FOLDER))));
    const patterns = workspace.getConfiguration('infralog').get<unknown[]>('patterns', []);
    if (found.includes(true) || (patterns.length > 0 && workspace.textDocuments.some(isLog))) await server.start();
  }
  const start = (): void => void startIfConfigured().catch(reportError);
  const changed = (): void => (server.isStarted ? void server.configure().catch(reportError) : start());

  // When a folder is moved or deleted, VS Code may report only the folder.
  const watcher = workspace.createFileSystemWatcher(`{**/${PROJECT_FOLDER},**/${PROJECT_FOLDER}/*}`);
  start();
  return Disposable.from(
    watcher,
    watcher.onDidCreate(changed),
    watcher.onDidChange(changed),
    watcher.onDidDelete(changed),
    workspace.onDidGrantWorkspaceTrust(changed),
    workspace.onDidChangeWorkspaceFolders(start),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('infralog') && changed()),
    workspace.onDidOpenTextDocument((document) => isLog(document) && start()),
  );
}
