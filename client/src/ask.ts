import { type Uri, window } from 'vscode';
import { type LogStatus, StatusRequest } from '../../server/src/protocol/editor';
import { plainText } from '../../server/src/protocol/plain-text';
import { activeLog } from './active-log';
import { nameOf, OPEN_A_LOG } from './messages';
import { withNoticeIfSlow } from './patience';
import type { Server } from './server';

/** The log that a command is meant for: the given one, or the active one. Where there is none, the user has been told. */
export async function askedLog(server: Server, uri?: Uri): Promise<{ uri: Uri; line: number } | undefined> {
  const active = activeLog();
  const log = uri && uri.toString() !== active?.uri.toString() ? { uri, line: 0 } : active;
  if (!log) {
    void window.showInformationMessage(OPEN_A_LOG);
    return undefined;
  }
  const status = await withNoticeIfSlow(`Reading ${nameOf(log.uri)}`, (token) =>
    server.request(StatusRequest, { uri: log.uri.toString() }, token),
  );
  if (status?.recognised) return log;
  sayUnrecognised(log.uri, status);
  return undefined;
}

export function sayUnrecognised(uri: Uri, status: LogStatus | null): void {
  const reason = status?.notes.join(' ') || 'Infralog reads Salt, klog, client-go traces and kubectl output.';
  void window.showInformationMessage(`Nothing was recognised in ${nameOf(uri)}. ${plainText(reason)}`);
}
