import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import {
  createConnection,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { serve } from '../../server/src/lsp/serve';

export const textOf = (lines) => `${lines.join('\n')}\n`;

/** A folder with these files, which goes when the test ends. */
export function folderWith(files) {
  const folder = mkdtempSync(path.join(tmpdir(), 'infralog-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), Array.isArray(content) ? textOf(content) : content);
  }
  return {
    folder,
    pathOf: (name) => path.join(folder, name),
    uriOf: (name) => pathToFileURL(path.join(folder, name)).href,
  };
}

const USUAL = { textDocument: { publishDiagnostics: { relatedInformation: true } } };

/** A connection to the real server, in this process, on which nothing has been said yet. */
export function freshConnection() {
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve((options) => createConnection(new StreamMessageReader(up), new StreamMessageWriter(down), options));
  return createMessageConnection(new StreamMessageReader(down), new StreamMessageWriter(up));
}

/** A client that has initialized it. */
export async function connect({ folder, capabilities = USUAL, options = {}, pulledSettings } = {}) {
  const connection = freshConnection();
  const published = new Map();
  const messages = [];
  connection.onNotification('textDocument/publishDiagnostics', (params) => published.set(params.uri, params));
  connection.onNotification('window/showMessage', ({ message }) => messages.push(message));
  const asked = [];
  const progress = [];
  connection.onUnhandledProgress(({ value }) => progress.push(value.kind));
  connection.onRequest((method) => {
    asked.push(method);
    return method === 'workspace/configuration' ? [pulledSettings] : null;
  });
  connection.listen();
  const rootUri = folder ? pathToFileURL(folder).href : null;
  const initialized = await connection.sendRequest('initialize', {
    processId: null,
    rootUri,
    capabilities,
    initializationOptions: options,
  });
  await connection.sendNotification('initialized', {});
  onTestFinished(() => connection.sendRequest('shutdown'));

  return {
    capabilities: initialized.capabilities,
    published,
    messages,
    asked,
    progress,
    request: connection.sendRequest,
    notify: connection.sendNotification,
    open: (uri, text) =>
      connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId: 'log', version: 1, text },
      }),
    change: (uri, version, ...contentChanges) =>
      connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges }),
    ask: (method, uri, more = {}) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...more }),
    /** The lines of a log's diagnostics, ascending. */
    flagged: (uri) =>
      published
        .get(uri)
        ?.diagnostics.map(({ range }) => range.start.line)
        .sort((a, b) => a - b),
  };
}
