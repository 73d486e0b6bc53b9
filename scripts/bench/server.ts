import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createMessageConnection, type Position } from 'vscode-languageserver/node';
import { INFRALOG } from './command-line';

const OPENS = 7;
const REQUESTS = 100;
/** As LSP counts lines. An append at any other place is an edit, which restarts the pass. */
const LINE_BREAK = /\r\n?|\n/;
const APPENDED_LINES = 100;
// A job id, a row of a hexdump, or a response:  … 200 OK in 4 milliseconds
const HAS_ANSWER = /20\d{18}$|\|$| milliseconds/;
export const textDocument = { uri: 'untitled:bench.log' };

type Action = 'open' | 'hover' | 'definition' | 'append';

interface Server {
  ask(method: string, position: Position): Promise<unknown>;
  /** Resolves with the diagnostics that follow. */
  tell(method: string, params: object): Promise<void>;
  stop(): void;
}

export function percentile(times: readonly number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? Number.NaN;
}

export async function timed(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function startServer(): Promise<Server> {
  const server = spawn(process.execPath, [INFRALOG, 'lsp', '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const connection = createMessageConnection(server.stdout, server.stdin);
  let published = (): void => {};
  connection.onNotification('textDocument/publishDiagnostics', () => published());
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification('initialized', {});
  return {
    ask: (method, position) => connection.sendRequest(`textDocument/${method}`, { textDocument, position }),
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
 * the 95th percentile of each action in 40 MB. The file has at least 45 MB.
 */
export async function measureServer(file: string): Promise<Record<Action, number>> {
  const whole = readFileSync(file).toString('utf8', 0, 45e6);
  const upTo = (length: number): string => whole.slice(0, whole.indexOf('\n', length) + 1);
  const server = await startServer();
  const open = (text: string): Promise<void> =>
    server.tell('didOpen', { textDocument: { ...textDocument, languageId: 'log', version: 1, text } });
  const times: Record<Action, number[]> = { open: [], hover: [], definition: [], append: [] };
  for (let round = 0; round < OPENS; round++) {
    times.open.push(await timed(() => open(upTo(5e6))));
    await server.tell('didClose', { textDocument });
  }

  const text = upTo(40e6);
  const lines = text.split(LINE_BREAK);
  const more = whole.slice(text.length).split(LINE_BREAK);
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
    const ahead = lines.slice(from, from + 1000).findIndex((candidate) => HAS_ANSWER.test(candidate));
    const line = from + Math.max(0, ahead);
    const position = { line, character: Math.max(0, (lines[line]?.length ?? 0) - 5) };
    for (const method of ['hover', 'definition'] as const)
      times[method].push(await timed(() => server.ask(method, position)));
  }
  server.stop();
  return {
    open: percentile(times.open, 0.5),
    hover: percentile(times.hover, 0.95),
    definition: percentile(times.definition, 0.95),
    append: percentile(times.append, 0.95),
  };
}
