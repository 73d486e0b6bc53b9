import { expect, test } from 'vitest';
import { ErrorCodes } from 'vscode-languageserver';
import { klog } from '../features/lines';
import { freshConnection } from './client';

function newClient() {
  const connection = freshConnection();
  const flagged = [];
  connection.onNotification('textDocument/publishDiagnostics', ({ uri }) => flagged.push(uri));
  connection.listen();
  return {
    flagged,
    initialize: () => connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} }),
    shutdown: () => connection.sendRequest('shutdown'),
    open: (uri) =>
      connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId: 'log', version: 1, text: klog('disk is full', 'E') },
      }),
    folds: (uri) => connection.sendRequest('textDocument/foldingRange', { textDocument: { uri } }),
  };
}

test('before initialize, a request gets ServerNotInitialized and a notification is dropped', async () => {
  const client = newClient();
  await client.open('untitled:early');
  await expect(client.folds('untitled:early')).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  await expect(client.shutdown()).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });

  await client.initialize();
  await client.open('untitled:timely');
  expect([await client.folds('untitled:early'), await client.folds('untitled:timely')]).toEqual([null, []]);
  expect(client.flagged).toEqual(['untitled:timely']);
});

test('a second initialize gets InvalidRequest, and the open logs stay', async () => {
  const client = newClient();
  await client.initialize();
  await client.open('untitled:a');
  await expect(client.initialize()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  expect(await client.folds('untitled:a')).toEqual([]);
});

test('after shutdown, a request gets InvalidRequest and a notification is dropped', async () => {
  const client = newClient();
  await client.initialize();
  expect(await client.shutdown()).toBeNull();
  await client.open('untitled:late');
  for (const ask of [() => client.folds('untitled:late'), client.shutdown, client.initialize])
    await expect(ask()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  expect(client.flagged).toEqual([]);
});
