import { Uri, window } from 'vscode';
import { HasLandmarksRequest } from '../../../server/src/protocol/landmarks';
import { activeLog } from '../active-log';
import { goTo } from '../commands/go-to';
import { nameOf } from '../messages';
import { withNoticeIfSlow } from '../patience';
import type { Server } from '../server';
import type { ViewDocuments } from './view-documents';

/** Goes from the cursor in a view to the line that it shows, unless other text now has that number. */
export async function goToSource(server: Server, documents: ViewDocuments): Promise<void> {
  const view = activeLog();
  const origin = view && documents.originsOf(view.uri)?.originOf(view.line);
  if (!origin) return void window.showInformationMessage('This is not a view of another log.');
  const { uri, landmarks, line, character } = origin;
  const log = Uri.parse(uri);
  const isInPlace = await withNoticeIfSlow(`Reading ${nameOf(log)}`, (token) =>
    server.request(HasLandmarksRequest, { uri, landmarks }, token),
  );
  if (isInPlace) return goTo(log, { start: { line, character }, end: { line, character } });
  void window.showWarningMessage(
    `${nameOf(log)} has been rotated or changed since this view was made, so its line ${line + 1} may be another.`,
  );
}
