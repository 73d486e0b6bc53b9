import {
  type DecorationOptions,
  DecorationRangeBehavior,
  Disposable,
  Range,
  type TextEditor,
  TextEditorLineNumbersStyle,
  ThemeColor,
  type ViewColumn,
  window,
  workspace,
} from 'vscode';
import type { ViewDocuments } from './documents';
import type { Origins } from './origins';

/** Lines beyond those in view that get their number too, so that scrolling does not outrun it. */
const OVERSCAN = 40;
/** The editor would collapse ordinary spaces. */
const PAD = '\u00a0';

/** By the values of `editor.lineNumbers`. */
const STYLES: Readonly<Record<string, TextEditorLineNumbersStyle>> = {
  on: TextEditorLineNumbersStyle.On,
  off: TextEditorLineNumbersStyle.Off,
  relative: TextEditorLineNumbersStyle.Relative,
  interval: TextEditorLineNumbersStyle.Interval,
};

/**
 * Draws a view's margin: the line numbers of the log in place of the view's own, the counts of repeats, and a rule
 * where lines were left out. None of it is in the text, so the text can be analysed and copied as a log.
 */
export function drawMargins(documents: ViewDocuments): Disposable {
  const rangeBehavior = DecorationRangeBehavior.ClosedClosed;
  const numbers = window.createTextEditorDecorationType({ rangeBehavior, before: { margin: '0 2ch 0 0' } });
  const context = window.createTextEditorDecorationType({ opacity: '0.55' });
  const gaps = window.createTextEditorDecorationType({
    isWholeLine: true,
    borderWidth: '1px 0 0 0',
    borderStyle: 'dashed',
    borderColor: new ThemeColor('editorIndentGuide.background1'),
  });

  /** The option belongs to a group's editor, and so outlasts the view that it was set for. */
  const unnumbered = new Set<ViewColumn | undefined>();

  function restoreNumbers(editor: TextEditor): void {
    if (!unnumbered.delete(editor.viewColumn)) return;
    const style = workspace.getConfiguration('editor', editor.document).get('lineNumbers', 'on');
    editor.options = { lineNumbers: STYLES[style] };
  }

  function draw(editor: TextEditor): void {
    const origins = documents.originsOf(editor.document.uri);
    if (!origins) {
      restoreNumbers(editor);
      return;
    }
    unnumbered.add(editor.viewColumn);
    if (editor.options.lineNumbers !== TextEditorLineNumbersStyle.Off) {
      editor.options = { lineNumbers: TextEditorLineNumbersStyle.Off };
    }
    const lines = linesNearView(editor);
    const whole = (line: number): Range => editor.document.lineAt(line).range;
    editor.setDecorations(
      numbers,
      lines.map((line) => numberOf(origins, line)),
    );
    editor.setDecorations(context, lines.filter((line) => origins.segmentAt(line)?.isContext).map(whole));
    editor.setDecorations(gaps, lines.filter((line) => origins.followsGap(line)).map(startOf));
  }
  const drawAll = (): void => window.visibleTextEditors.forEach(draw);

  return Disposable.from(
    numbers,
    context,
    gaps,
    window.onDidChangeVisibleTextEditors(drawAll),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => draw(textEditor)),
    workspace.onDidChangeTextDocument(({ document }) => documents.originsOf(document.uri) && drawAll()),
  );
}

function startOf(line: number): Range {
  return new Range(line, 0, line, 0);
}

function linesNearView({ visibleRanges, document }: TextEditor): number[] {
  const lines = new Set<number>();
  for (const { start, end } of visibleRanges) {
    const last = Math.min(document.lineCount - 1, end.line + OVERSCAN);
    for (let line = Math.max(0, start.line - OVERSCAN); line <= last; line++) lines.add(line);
  }
  return [...lines];
}

function numberOf(origins: Origins, line: number): DecorationOptions {
  const repeats = origins.segmentAt(line)?.repeats;
  const number = String((origins.originOf(line)?.line ?? line) + 1).padStart(String(origins.lastLine + 1).length, PAD);
  const countWidth = origins.mostRepeats > 1 ? ` ×${origins.mostRepeats}`.length : 0;
  const contentText = number + (repeats ? `×${repeats}` : '').padStart(countWidth, PAD);
  const color = new ThemeColor(repeats ? 'textLink.foreground' : 'editorLineNumber.foreground');
  return { range: startOf(line), renderOptions: { before: { contentText, color } } };
}
