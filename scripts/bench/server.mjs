import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createMessageConnection } from 'vscode-languageserver/node';
import { ROOT } from '../root.mjs';

const OPENS = 7;
const REQUESTS = 100;
const APPENDED_LINES = 100;
const textDocument = { uri: 'untitled:bench.log' };

/** @param {number[]} times */
const percentile = (times, share) => times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1];

/** @param {() => Promise<unknown>} action */
async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function startServer() {
  const server = spawn(process.execPath, [path.join(ROOT, 'dist', 'infralog.js'), 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createMessageConnection(server.stdout, server.stdin);
  let published = () => {};
  connection.onNotification('textDocument/publishDiagnostics', () => published());
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification('initialized', {});
  return {
    ask: (method, position) => connection.sendRequest(`textDocument/${method}`, { textDocument, position }),
    /** Resolves with the diagnostics that follow. */
    tell: (method, params) =>
      new Promise((resolve) => {
        published = resolve;
        connection.sendNotification(`textDocument/${method}`, params);
      }),
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}

/**
 * Milliseconds as a client sees them over standard input and output: the median to open 5 MB in a running server, and
 * the 95th percentile of each action in 40 MB.
 * @param {string} file At least 45 MB.
 */
export async function measureServer(file) {
  const whole = readFileSync(file).toString('utf8', 0, 45e6);
  const upTo = (length) => whole.slice(0, whole.indexOf('\n', length) + 1);
  const server = await startServer();
  const open = (text) =>
    server.tell('didOpen', { textDocument: { ...textDocument, languageId: 'log', version: 1, text } });
  const times = { open: [], hover: [], definition: [], append: [] };
  for (let round = 0; round < OPENS; round++) {
    times.open.push(await timed(() => open(upTo(5e6))));
    await server.tell('didClose', { textDocument });
  }

  const text = upTo(40e6);
  const lines = text.split('\n');
  const more = whole.slice(text.length).split('\n');
  await open(text);
  for (let round = 0; round < REQUESTS; round++) {
    const end = { line: lines.length - 1 + round * APPENDED_LINES, character: 0 };
    const added = `${more.slice(round * APPENDED_LINES, (round + 1) * APPENDED_LINES).join('\n')}\n`;
    const change = {
      textDocument: { ...textDocument, version: round + 2 },
      contentChanges: [{ range: { start: end, end }, text: added }],
    };
    times.append.push(await timed(() => server.tell('didChange', change)));
    // Spread over the file, on the kinds of line that have an answer
    const from = Math.floor((round / REQUESTS) * (lines.length - 1000));
    const line =
      from +
      Math.max(
        0,
        lines.slice(from, from + 1000).findIndex((candidate) => /20\d{18}$|\|$| milliseconds/.test(candidate)),
      );
    const position = { line, character: Math.max(0, lines[line].length - 5) };
    for (const method of ['hover', 'definition']) times[method].push(await timed(() => server.ask(method, position)));
  }
  server.stop();
  return {
    open: percentile(times.open, 0.5),
    hover: percentile(times.hover, 0.95),
    definition: percentile(times.definition, 0.95),
    append: percentile(times.append, 0.95),
  };
}
