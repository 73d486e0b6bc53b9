import { window } from 'vscode';
import { type BodyPlace, ListBodiesRequest } from '../../../server/src/protocol/bodies';
import { plainText } from '../../../server/src/protocol/plain-text';
import type { Server } from '../server';
import { refuse } from './place';

const NONE = 'This log holds no request or response body. client-go logs them from -v=8 up.';
const NONE_COMPARABLE = 'No object appears in more than one body of this log.';

/** Offers the bodies of a log, or only those with a previous version. Where there is none, the user has been told. */
export async function pickBody(server: Server, from: BodyPlace, comparable: boolean): Promise<BodyPlace | undefined> {
  const { choices, total } = await server.request(ListBodiesRequest, { ...from, comparable });
  if (total === 0) refuse({ refusal: comparable ? NONE_COMPARABLE : NONE });
  const items = choices.map(({ line, title, facts }) => ({
    line,
    label: plainText(title),
    description: `line ${line + 1} · ${facts}`,
  }));
  const title = comparable ? 'Compare with previous version' : 'Decode hexdump';
  const placeHolder =
    total > items.length
      ? `The ${items.length} bodies nearest the cursor, of ${total}`
      : 'Choose a body, or type a kind or a name';
  const chosen =
    items.length > 1 ? await window.showQuickPick(items, { title, placeHolder, matchOnDescription: true }) : items[0];
  return chosen && { uri: from.uri, line: chosen.line };
}
