import { Uri, window } from 'vscode';
import type { BodyPlace, Refusal } from '../../../server/src/protocol/bodies';
import { plainText } from '../../../server/src/protocol/plain-text';
import { activeLog } from '../active-log';
import { OPEN_A_LOG } from '../messages';

/** A lens or a link passes a place; a menu passes the document; the palette passes nothing. */
export type PlaceArguments = [uri?: unknown, line?: unknown, character?: unknown];

export function givenPlace(...[uri, line, character]: PlaceArguments): BodyPlace | undefined {
  if (typeof uri !== 'string' || typeof line !== 'number') return undefined;
  return { uri, line, character: typeof character === 'number' ? character : 0 };
}

/** The cursor in the active log, or the top of another log that a menu was opened on. */
export function cursorPlace(...[uri]: PlaceArguments): BodyPlace | undefined {
  const active = activeLog();
  if (uri instanceof Uri && uri.toString() !== active?.uri.toString()) return { uri: uri.toString(), line: 0 };
  const character = window.activeTextEditor?.selection.active.character;
  return active && { uri: active.uri.toString(), line: active.line, character };
}

export const NO_LOG: Refusal = { refusal: OPEN_A_LOG };

export function refuse({ refusal }: Refusal): void {
  void window.showInformationMessage(plainText(refusal));
}
