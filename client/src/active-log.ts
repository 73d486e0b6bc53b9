import { languages, type Tab, TabInputText, type TextDocument, type Uri, window, workspace } from 'vscode';
import { BUNDLE_SCHEME, Schemes } from '../../server/src/protocol/schemes';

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

export function tabUris(): Set<string> {
  return new Set(window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => uriOfTab(tab)?.toString() ?? [])));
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

/** The log in the active tab, with the cursor's line. */
export function activeLog(): { uri: Uri; line: number } | undefined {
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

/** It fails only where the document has closed meanwhile, and then there is nothing left to do. */
export function giveLogLanguage(document: TextDocument): void {
  languages.setTextDocumentLanguage(document, 'log').then(undefined, () => {});
}
