import { languages, type Tab, TabInputText, type TextDocument, type Uri, window, workspace } from 'vscode';
import { EVIDENCE_SCHEME, Schemes } from '../../server/src/protocol/schemes';

/** Output panels share the `log` language, so the schemes that we serve are listed. */
export const LOG_SCHEMES: readonly string[] = [
  'file',
  'untitled',
  EVIDENCE_SCHEME,
  Schemes.view,
  Schemes.redacted,
  Schemes.tail,
];

export function isLog(document: TextDocument): boolean {
  return document.languageId === 'log' && LOG_SCHEMES.includes(document.uri.scheme);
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
  const isServed = document ? isLog(document) : uri.scheme === 'file';
  // The focus may be in an Output panel, which counts as the active editor.
  const cursor = window.visibleTextEditors.find((other) => other.document === document)?.selection.active;
  return isServed ? { uri, line: cursor?.line ?? lastVisited.get(uri.toString()) ?? 0 } : undefined;
}

/** It fails only where the document has closed meanwhile, and then there is nothing left to do. */
export function giveLogLanguage(document: TextDocument): void {
  languages.setTextDocumentLanguage(document, 'log').then(undefined, () => {});
}
