// Going to a place in a log.

import {
  commands,
  Disposable,
  languages,
  Range,
  type TextDocument,
  type TextDocumentShowOptions,
  TextEditorRevealType,
  TextEditorSelectionChangeKind,
  Uri,
  type ViewColumn,
  window,
} from 'vscode';
import type { Range as PlainRange } from 'vscode-languageclient';
import { GAP_SIGN } from '../../server/src/protocol/bundle';
import { Commands } from '../../server/src/protocol/commands';
import { FIRST_CAUSE_RANGE, type Step } from '../../server/src/protocol/editor';
import { EVIDENCE_SCHEME } from '../../server/src/protocol/schemes';
import { askedLog, documentOf, noteVisit, uriOfTab } from './active-log';
import { evidenceOf } from './bundle/evidence';
import { fileKindOf } from './file-sample';
import type { LanguageServer } from './language-server';
import { flash, registerCommand, reportError } from './messages';

const MOST_SELECTED = 60;
/** Further along, the line is a collapsed paste or a body, whose start tells nothing of the place. */
const FURTHEST_FROM_HEADER = 2000;

export function toRange({ start, end }: PlainRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/**
 * `showTextDocument` fails past 50 MB, and makes VS Code keep a document, and so its problems, for minutes after its
 * tab has closed.
 */
export async function openTab(uri: Uri, options: TextDocumentShowOptions): Promise<void> {
  await commands.executeCommand('vscode.open', uri, options);
}

/** Shows a place in a log, in the given group, or else in the one that already has the log. */
async function reveal(uri: Uri, range: PlainRange, column?: ViewColumn): Promise<void> {
  const { start, end } = range;
  const endColumn = Math.min(end.character, start.character + MOST_SELECTED);
  const selection = new Range(start.line, start.character, end.line, endColumn);
  noteVisit(uri, start.line);
  await openTab(uri, { selection, viewColumn: column ?? columnOf(uri) });
  // VS Code has scrolled sideways to the selection, and so hidden the line's time and level.
  const editor = window.activeTextEditor;
  if (editor?.document.uri.toString() === uri.toString() && start.character <= FURTHEST_FROM_HEADER)
    editor.revealRange(new Range(start.line, 0, start.line, 0), TextEditorRevealType.InCenterIfOutsideViewport);
}

export function columnOf(uri: Uri): ViewColumn | undefined {
  const groups = [window.tabGroups.activeTabGroup, ...window.tabGroups.all];
  return groups.find((group) => group.tabs.some((tab) => uriOfTab(tab)?.toString() === uri.toString()))?.viewColumn;
}

/** The uri under which a log can be shown: a file that VS Code takes for binary is shown as evidence. */
export async function shownAs(uri: Uri): Promise<Uri> {
  const fileKind = documentOf(uri) ? 'document' : await fileKindOf(uri);
  return fileKind === 'packed' || fileKind === 'nul' ? evidenceOf(uri) : uri;
}

/** Goes to a place in a log. Where its document has no room for that line, that is an excerpt around it. */
export async function goTo(log: Uri, range: PlainRange, column?: ViewColumn): Promise<void> {
  const uri = await shownAs(log);
  const { line } = range.start;
  await reveal(uri, range, column);
  const document = uri.scheme === EVIDENCE_SCHEME ? documentOf(uri) : undefined;
  if (!document || holds(document, line)) return;
  await commands.executeCommand(Commands.openExcerpt, { uri: uri.toString(), target: { kind: 'line', line } });
}

/** An empty line is left out if the last line with any text before it tells of a gap. */
function holds(document: TextDocument, line: number): boolean {
  let at = Math.min(line, document.lineCount - 1);
  while (at > 0 && document.lineAt(at).text === '') at--;
  return !document.lineAt(at).text.startsWith(GAP_SIGN);
}

export async function step(server: LanguageServer, direction: Step['direction'], to: Step['to']): Promise<void> {
  const log = await askedLog(server);
  if (!log) return;
  // Where the cursor is hidden from us, the whole of the line that was last visited is passed over.
  const editor = window.activeTextEditor;
  const cursor = editor?.document.uri.toString() === log.uri.toString() ? editor.selection.start : undefined;
  const character = cursor?.character ?? (direction === 'next' ? 2 ** 30 : 0);
  const from = { line: log.line, character };
  const stop = await server.request('step', { uri: log.uri.toString(), from, direction, to });
  if (!stop) return flash(`This log has no ${to}s`);

  await goTo(log.uri, stop.range);
  const wrap = direction === 'next' ? 'From the top: ' : 'From the end: ';
  flash(`${stop.wrapped ? wrap : ''}${stop.title}`);
}

/**
 * The Problems panel's row for the first cause has to stand on line 1 to be sorted first. VS Code tells of a click on
 * it only by selecting its range, and from there this goes on to the evidence.
 */
function followFirstCauseRows(): Disposable {
  const firstCause = toRange(FIRST_CAUSE_RANGE);
  return window.onDidChangeTextEditorSelection(({ textEditor, selections, kind }) => {
    const isUserSelection =
      kind === TextEditorSelectionChangeKind.Keyboard || kind === TextEditorSelectionChangeKind.Mouse;
    if (isUserSelection || !selections[0]?.isEqual(firstCause)) return;
    const rows = languages.getDiagnostics(textEditor.document.uri);
    const row = rows.find(({ range, source, code }) => source === 'Infralog' && !code && range.isEqual(firstCause));
    const evidence = row?.relatedInformation?.[0]?.location;
    if (evidence) goTo(evidence.uri, evidence.range).catch(reportError);
  });
}

export function registerNavigation(server: LanguageServer): Disposable {
  return Disposable.from(
    followFirstCauseRows(),
    registerCommand(Commands.reveal, (uri: string, range: PlainRange) => goTo(Uri.parse(uri), range)),
    registerCommand(Commands.nextJob, () => step(server, 'next', 'job')),
    registerCommand(Commands.previousJob, () => step(server, 'previous', 'job')),
    registerCommand(Commands.nextFailure, () => step(server, 'next', 'failure')),
    registerCommand(Commands.previousFailure, () => step(server, 'previous', 'failure')),
  );
}
