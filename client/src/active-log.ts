import { languages, type Tab, TabInputText, type TextDocument, Uri, window, workspace } from 'vscode';
import type { LogStatus } from '../../server/src/protocol/editor';
import { BUNDLE_SCHEME, Schemes } from '../../server/src/protocol/schemes';
import type { LanguageServer } from './language-server';
import { nameOf, OPEN_A_LOG, tell, withNoticeIfSlow } from './messages';

/**
 * Any extension may serve a log under a scheme of its own, so it is the exceptions that are listed: Output panels, which
 * share the `log` language, and the copies of a document that VS Code makes for a diff, a history or a chat.
 */
const UNSERVED_SCHEME = /^(?:output|git|comment|vscode-scm|vscode-local-history|(?:vscode-)?chat-[a-z-]{1,60})$/;

export function isServed({ scheme }: Uri): boolean {
  return !UNSERVED_SCHEME.test(scheme) && scheme !== Schemes.body && scheme !== BUNDLE_SCHEME;
}

export function isLog(document: TextDocument): boolean {
  return document.languageId === 'log' && isServed(document.uri);
}

export function uriOfTab(tab: Tab | undefined): Uri | undefined {
  return tab?.input instanceof TabInputText ? tab.input.uri : undefined;
}

export function tabUris(): Uri[] {
  return window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => uriOfTab(tab) ?? []));
}

export function documentOf(uri: Uri): TextDocument | undefined {
  return workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

/** In characters, without copying the text. */
export function lengthOf(document: TextDocument): number {
  return document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
}

/** Past 50 MB VS Code hides the cursor from extensions, so the line that we last went to stands in for it. */
const lastVisited = new Map<string, number>();

export function noteVisit(uri: Uri, line: number): void {
  lastVisited.set(uri.toString(), line);
}

export interface LogPlace {
  readonly uri: Uri;
  readonly line: number;
}

/** The log in the active tab, with the cursor's line. */
export function activeLog(): LogPlace | undefined {
  const editor = window.activeTextEditor;
  if (editor && isLog(editor.document)) return { uri: editor.document.uri, line: editor.selection.active.line };
  const uri = uriOfTab(window.tabGroups.activeTabGroup.activeTab);
  if (!uri) return undefined;
  const document = documentOf(uri);
  const mayBeLog = document ? isLog(document) : uri.scheme === 'file';
  // The focus may be in an Output panel, which counts as the active editor.
  const cursor = window.visibleTextEditors.find((other) => other.document === document)?.selection.active;
  return mayBeLog ? { uri, line: cursor?.line ?? lastVisited.get(uri.toString()) ?? 0 } : undefined;
}

/** The log that a command is meant for. A menu passes its document, which is then taken from the top. */
export function meantLog(from: unknown): LogPlace | undefined {
  const active = activeLog();
  return from instanceof Uri && from.toString() !== active?.uri.toString() ? { uri: from, line: 0 } : active;
}

/** The same, once it is known to hold something. Where it does not, the user has been told. */
export async function askedLog(server: LanguageServer, from?: unknown): Promise<LogPlace | undefined> {
  const log = meantLog(from);
  if (!log) return void tell(OPEN_A_LOG);
  const status = await withNoticeIfSlow(`Reading ${nameOf(log.uri)}`, (token) =>
    server.request('status', { uri: log.uri.toString() }, token),
  );
  return status?.recognised ? log : void sayUnrecognised(log.uri, status);
}

export function sayUnrecognised(uri: Uri, status: LogStatus | null): void {
  const reason = status?.notes.join(' ') || 'Infralog reads Salt, klog, client-go traces and kubectl output.';
  tell(`Nothing was recognised in ${nameOf(uri)}. ${reason}`);
}

/** It fails only where the document has closed meanwhile, and then there is nothing left to do. */
export function giveLogLanguage(document: TextDocument): void {
  languages.setTextDocumentLanguage(document, 'log').then(undefined, () => {});
}
