import { commands, Range, type TextDocumentShowOptions, type Uri, type ViewColumn, window } from 'vscode';
import type { Range as PlainRange } from 'vscode-languageclient';
import { noteVisit, uriOfTab } from './active-log';

/** VS Code scrolls sideways to show all of a selection, so a longer one would push what precedes it out of view. */
const MOST_SELECTED = 60;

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

/** Shows a place in a log, in the group that already has the log, or else in the given one. */
export async function reveal(uri: Uri, range: PlainRange, column?: ViewColumn): Promise<void> {
  const { start, end } = range;
  const selection = new Range(
    start.line,
    start.character,
    end.line,
    Math.min(end.character, start.character + MOST_SELECTED),
  );
  noteVisit(uri, start.line);
  await openTab(uri, { selection, viewColumn: columnOf(uri) ?? column });
}

function columnOf(uri: Uri): ViewColumn | undefined {
  const groups = [window.tabGroups.activeTabGroup, ...window.tabGroups.all];
  return groups.find((group) => group.tabs.some((tab) => uriOfTab(tab)?.toString() === uri.toString()))?.viewColumn;
}
