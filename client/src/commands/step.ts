import { type Position, type Uri, window } from 'vscode';
import { type Step, StepRequest } from '../../../server/src/protocol/editor';
import { askedLog } from '../ask';
import { flash } from '../messages';
import type { Server } from '../server';
import { goTo } from './go-to';

export async function step(server: Server, direction: Step['direction'], to: Step['to']): Promise<void> {
  const log = await askedLog(server);
  if (!log) return;
  // Where the cursor is hidden from us, the whole of the line that was last visited is passed over.
  const character = cursorIn(log.uri)?.character ?? (direction === 'next' ? 2 ** 30 : 0);
  const from = { line: log.line, character };
  const stop = await server.request(StepRequest, { uri: log.uri.toString(), from, direction, to });
  if (!stop) return flash(`This log has no ${to}s`);

  await goTo(log.uri, stop.range);
  const wrap = direction === 'next' ? 'From the top: ' : 'From the end: ';
  flash(`${stop.wrapped ? wrap : ''}${stop.title}`);
}

function cursorIn(uri: Uri): Position | undefined {
  const editor = window.activeTextEditor;
  return editor?.document.uri.toString() === uri.toString() ? editor.selection.start : undefined;
}
