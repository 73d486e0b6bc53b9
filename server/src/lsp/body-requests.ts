import type { Connection } from 'vscode-languageserver';
import { bodyChoices } from '../features/bodies/choices';
import { compareWithPrevious } from '../features/bodies/compare';
import { decodableAt, decodableOfSelection, documentOf } from '../features/bodies/documents';
import { redactedCopy } from '../features/redaction/copy';
import {
  CompareBodyRequest,
  DecodeBodyRequest,
  DecodeSelectionRequest,
  ListBodiesRequest,
  RedactRequest,
} from '../protocol/bodies';
import { paceFor } from './pace';
import type { Session } from './session';

/** The private requests behind decoding, comparing and redacting. */
export function registerBodyRequests(connection: Connection, { library }: Session): void {
  connection.onRequest(DecodeBodyRequest, async ({ uri, line, character = 0, notation }, token) => {
    const log = await library.get(uri, token);
    const decodable = log && decodableAt(log, { line, character });
    return decodable ? documentOf(decodable, notation) : null;
  });

  connection.onRequest(DecodeSelectionRequest, ({ text, notation }) => {
    const decodable = decodableOfSelection(text);
    return decodable ? documentOf(decodable, notation) : null;
  });

  connection.onRequest(ListBodiesRequest, async ({ uri, line, comparable }, token) => {
    const log = await library.get(uri, token);
    return log ? bodyChoices(log, line, comparable) : { choices: [], total: 0 };
  });

  connection.onRequest(CompareBodyRequest, async ({ uri, line }, token) => {
    const log = await library.get(uri, token);
    return (log && compareWithPrevious(log, line)) ?? null;
  });

  connection.onRequest(RedactRequest, async ({ uri }, token) => {
    const log = await library.get(uri, token);
    return log ? redactedCopy(log, paceFor(token)) : { refusal: 'This document is not open as a log.' };
  });
}
