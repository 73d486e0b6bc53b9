// What is drawn in a log's editor beyond what LSP offers.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  DecorationRangeBehavior,
  Disposable,
  OverviewRulerLane,
  type TextDocument,
  type TextEditor,
  type TextEditorDecorationType,
  ThemeColor,
  window,
  workspace,
} from 'vscode';
import type { Severity } from '../../server/src/protocol/editor';
import { isLog } from './active-log';
import type { KnownLogs } from './known-logs';
import type { LanguageServer } from './language-server';
import { toRange } from './navigation';
import { throttled } from './throttle';

const REDRAW_MS = 200;
const SEVERITIES = ['error', 'warning', 'info'] as const;

/** A problem has one diagnostic. This marks all its other occurrences too, in the text and in the scrollbar. */
export function markOccurrences(server: LanguageServer, logs: KnownLogs): Disposable {
  const styles = new Map(SEVERITIES.map((severity) => [severity, styleOf(severity)]));
  const stale = new Set<TextEditor>();
  const thinned = new WeakSet<TextEditor>();

  async function draw(editor: TextEditor): Promise<void> {
    const { document, visibleRanges } = editor;
    const uri = document.uri.toString();
    const visible = {
      start: { line: visibleRanges[0]?.start.line ?? 0, character: 0 },
      end: { line: visibleRanges.at(-1)?.end.line ?? 0, character: 0 },
    };
    const isOurs = isLog(document) && logs.statusOf(uri)?.recognised;
    const marks = isOurs ? await server.request('marks', { uri, visible }) : null;
    if (marks?.thinned) thinned.add(editor);
    else thinned.delete(editor);
    for (const [severity, style] of styles) editor.setDecorations(style, marks?.ranges[severity].map(toRange) ?? []);
  }

  const drawStale = throttled(REDRAW_MS, () => {
    // A request fails when its document has closed, and then there is nothing to draw on.
    for (const editor of stale) draw(editor).catch(() => undefined);
    stale.clear();
  });

  function redraw(editors: readonly TextEditor[]): void {
    for (const editor of editors) stale.add(editor);
    drawStale();
  }

  const showing = (uri: string): TextEditor[] =>
    window.visibleTextEditors.filter(({ document }) => document.uri.toString() === uri);
  return Disposable.from(
    ...styles.values(),
    server.onAnalysed(({ uri }) => redraw(showing(uri))),
    window.onDidChangeVisibleTextEditors((editors) => redraw(editors.filter(({ document }) => isLog(document)))),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => thinned.has(textEditor) && redraw([textEditor])),
    // A document whose language was changed is reported as closed, and stays on the screen.
    workspace.onDidCloseTextDocument(({ uri }) => redraw(showing(uri.toString()))),
  );
}

function styleOf(severity: Severity): TextEditorDecorationType {
  return window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor(`infralog.${severity}Background`),
    borderRadius: '2px',
    overviewRulerColor: new ThemeColor(`editorOverviewRuler.${severity}Foreground`),
    overviewRulerLane: OverviewRulerLane.Right,
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  });
}

/** A reminder can be dropped as the first request was. They are few, as VS Code never asks where lenses are off. */
const WAITS_MS = [1000, 2000, 4000];

/**
 * VS Code waits 250 ms or more before it asks for lenses. If the editor loses the focus meanwhile, it does not ask until
 * the focus is back, so a user who opens a log and goes straight to its problems would see no verdict above it.
 */
export function remindOfLenses(server: LanguageServer): Disposable {
  const unasked = new WeakSet<TextDocument>();
  const isShown = (document: TextDocument): boolean =>
    window.visibleTextEditors.some((editor) => editor.document === document);

  async function remindUntilAsked(document: TextDocument): Promise<void> {
    unasked.add(document);
    for (const wait of WAITS_MS) {
      await sleep(wait);
      if (!unasked.has(document) || !isShown(document)) return;
      server.refreshLenses(document);
    }
  }

  return Disposable.from(
    server.onLensesAsked((document) => unasked.delete(document)),
    server.onOpened(remindUntilAsked),
    window.onDidChangeVisibleTextEditors((editors) => {
      for (const { document } of editors) if (isLog(document)) void remindUntilAsked(document);
    }),
  );
}
