import { Range, type ViewColumn, window } from 'vscode';
import { plainText } from '../../../server/src/protocol/plain-text';
import type { Recipe } from '../../../server/src/protocol/views';
import { withNoticeIfSlow } from '../patience';
import { openTab } from '../reveal';
import type { ViewDocuments } from './view-documents';

export interface Placement {
  /** The line of the log at which the cursor should be. */
  readonly line?: number;
  readonly viewColumn?: ViewColumn;
}

export async function openView(documents: ViewDocuments, recipe: Recipe, placement: Placement = {}): Promise<void> {
  const derived = await withNoticeIfSlow('Making the view', (token) => documents.derive(recipe, token));
  const { uri, view, origins } = derived;
  if (view.lineCount === 0 && view.note === null) {
    void window.showInformationMessage(`The log has no records for this view: ${plainText(view.title)}.`);
    return;
  }
  documents.publish(derived);
  const line = Math.max(0, origins.firstFrom(placement.line ?? 0));
  const selection = new Range(line, 0, line, 0);
  await openTab(uri, { selection, viewColumn: placement.viewColumn, preview: false });
  if (view.note !== null) void window.showWarningMessage(plainText(view.note));
}
