import { expect, test } from 'vitest';
import { SymbolKind } from 'vscode-languageserver';
import { at, exchange, JID, jobStart, klog, outage, published, URI } from '../features/lines';
import { connect, folderWith, textOf } from './client';

async function opened(lines, capabilities, options) {
  const client = await connect({ capabilities, options });
  await client.open(URI, textOf(lines));
  await expect.poll(() => client.published.has(URI)).toBe(true);
  return client;
}

async function hoverOn(lines, text, contentFormat) {
  const client = await opened(lines, { textDocument: { hover: { contentFormat } } });
  return (await client.ask('hover', URI, { position: at(lines, 0, text) })).contents;
}

test('a hover comes in the format that the client puts first', async () => {
  const lines = exchange('GET', '/api', '200 OK');
  expect(await hoverOn(lines, 'GET', ['markdown', 'plaintext'])).toMatchObject({ kind: 'markdown' });
  expect(await hoverOn(lines, 'GET', ['plaintext', 'markdown'])).toEqual({
    kind: 'plaintext',
    value: [
      'GET https://10.0.0.1:6443/api',
      '200 OK · 7ms',
      'Request · line 1',
      'Accept: application/json',
      'Response · line 4',
      'Content-Length: 61',
    ].join('\n\n'),
  });
});

test("in plain text a log's own punctuation is as it was written", async () => {
  const message = 'cannot run `a_b` for *all* <hosts> & [x](y) in C:\\data';
  expect((await hoverOn([klog(message, 'E')], 'cannot', ['plaintext'])).value).toContain(message);
});

test('effects are related information, or else lines of the message', async () => {
  const first = async (capabilities) => (await opened(outage(), capabilities)).published.get(URI).diagnostics[0];
  const able = await first({ textDocument: { publishDiagnostics: { relatedInformation: true } } });
  const [{ location, message }] = able.relatedInformation;
  const other = await first({});
  expect(other).not.toHaveProperty('relatedInformation');
  expect(other.message).toBe(`${able.message}\nline ${location.range.start.line + 1}: ${message}`);
});

test.each([
  { positionEncodings: undefined },
  { positionEncodings: ['utf-8', 'utf-16'] },
  { positionEncodings: ['utf-8', 'utf-32'] },
])('a client that offers $positionEncodings is told that positions are in UTF-16, and they are', async (general) => {
  const lines = [...published(JID), `né 🙂 ${JID}`];
  const client = await opened(lines, { general });
  const found = await client.ask('documentHighlight', URI, { position: at(lines, 0, JID) });
  expect([client.capabilities.positionEncoding, found[1].range.start.character]).toEqual(['utf-16', 6]);
});

test('a client that lists no kinds of symbol gets none that is newer than the first protocol', async () => {
  const kindWith = async (documentSymbol) => {
    const client = await opened(exchange('GET', '/api', '500 Oops'), { textDocument: { documentSymbol } });
    return (await client.ask('documentSymbol', URI))[0].kind;
  };
  expect(await kindWith({ symbolKind: { valueSet: [SymbolKind.Event] } })).toBe(SymbolKind.Event);
  expect(await kindWith({})).toBe(SymbolKind.Constant);
});

test.each([
  [true, ['workspace/codeLens/refresh']],
  [false, []],
])('with refreshSupport %s, a change of settings asks %j', async (refreshSupport, asked) => {
  const client = await opened(
    [klog('full', 'E')],
    { workspace: { codeLens: { refreshSupport } } },
    { ownClient: true },
  );
  const infralog = { severities: { 'log.error': 'off' } };
  await client.notify('workspace/didChangeConfiguration', { settings: { infralog } });
  await client.ask('codeLens', URI);
  expect(client.asked).toEqual(asked);
});

test.each([
  [true, ['begin', 'report', 'end']],
  [false, []],
])('with workDoneProgress %s, indexing shows %j', async (workDoneProgress, progress) => {
  const { folder } = folderWith({ 'minion.log': jobStart(11, JID) });
  const client = await connect({ folder, capabilities: { window: { workDoneProgress } } });
  expect(await client.request('workspace/symbol', { query: JID })).toHaveLength(1);
  expect(client.progress).toEqual(progress);
});
