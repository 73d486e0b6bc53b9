import {
  type CancellationToken,
  type Connection,
  DocumentHighlight,
  type Location,
  type Position,
} from 'vscode-languageserver';
import type { Log } from '../analysis/log';
import { plural } from '../core/text/phrases';
import { bodyCodeLenses } from '../features/bodies/actions';
import { bodyInlayHints, fieldRanges } from '../features/bodies/fields';
import { folds } from '../features/editor/folding';
import { flatOutline, outline } from '../features/editor/outline';
import { quickFixes } from '../features/editor/quick-fixes';
import { verdictLens } from '../features/editor/status';
import { hover } from '../features/hover/hover';
import { jobInlayHints } from '../features/jobs/job-runs';
import {
  counterpart,
  findJobs,
  jidReferences,
  jobStartHere,
  jobStarts,
  mentionsOf,
  occurrences,
  workspaceSymbolOf,
} from '../features/jobs/navigation';
import { isFromSalt, type LogJobs } from '../features/jobs/salt-logs';
import { type StateLink, stateLinks } from '../features/jobs/state-links';
import { jidAt } from '../features/locate';
import { rangeHas, startOf } from '../features/ranges';
import { semanticTokens } from '../features/tokens';
import { asPlainText, withFirstKinds } from './capabilities';
import { unlessCancelled } from './handlers';
import type { Session } from './session';

/** Past this a client gets tokens only for the ranges that it asks for. */
const MOST_LINES_IN_FULL = 100_000;

/** LSP's requests for what is shown in and beside a log. */
export function registerDisplayRequests(connection: Connection, session: Session): void {
  const { client, notifier } = session;

  connection.onHover(({ textDocument: { uri }, position }, token) =>
    session.answer(uri, token, (log, judgement) => {
      const saltLogs = (): LogJobs[] => session.saltLogs(uri);
      const context = { log, judgement, uri, commandLinks: client.isOwn, saltLogs, unreadLogs: session.index.unread };
      const found = hover(context, position);
      return found && client.prefersPlainText ? asPlainText(found) : found;
    }),
  );

  connection.onFoldingRanges(({ textDocument: { uri } }, token) =>
    session.answer(uri, token, (log) => {
      const { kept, dropped } = folds(log, client.foldLimit);
      if (dropped > 0) {
        const limit = plural(client.foldLimit, 'fold');
        notifier.showOnce(
          uri,
          `The editor takes ${limit}, so ${plural(dropped, 'lesser one')} did not fit. Bodies go first.`,
        );
      }
      return kept.map(({ line, endLine }) => ({ startLine: line, endLine }));
    }),
  );

  connection.onDocumentSymbol(({ textDocument: { uri } }, token) =>
    session.answer(uri, token, (log, judgement) => {
      const { symbols, complete } = outline(log, judgement, session.saltLogs(uri));
      if (!complete) notifier.showOnce(uri, 'The outline has room only for the failures and the latest of the rest.');
      const known = client.takesAnySymbol ? symbols : symbols.map(withFirstKinds);
      return client.nestsSymbols ? known : flatOutline(known, uri);
    }),
  );

  connection.onDocumentHighlight(({ textDocument: { uri }, position }, token) =>
    session.answer(uri, token, (log) => {
      const mention = jidAt(log.analysis, position);
      const ranges = mention ? mentionsOf(mention.jid, log.analysis) : fieldRanges(log, position);
      return ranges.length > 0 ? ranges.map((range) => DocumentHighlight.create(range)) : null;
    }),
  );

  connection.languages.semanticTokens.onRange(({ textDocument: { uri }, range }, token) =>
    session.answer(uri, token, (log) => semanticTokens(log, { line: range.start.line, endLine: range.end.line })),
  );

  connection.languages.semanticTokens.on(({ textDocument: { uri } }, token) =>
    session.answer(uri, token, (log) => {
      const { lineCount } = log.analysis;
      return lineCount > MOST_LINES_IN_FULL ? null : semanticTokens(log, { line: 0, endLine: lineCount });
    }),
  );

  connection.languages.inlayHint.on(({ textDocument: { uri }, range }, token) =>
    session.answer(uri, token, (log) => [
      ...jobInlayHints(log, range, session.saltLogs(uri)),
      ...bodyInlayHints(log, range),
    ]),
  );

  connection.onCodeLens(({ textDocument: { uri } }, token) =>
    session.answer(uri, token, (log, judgement) => [verdictLens(judgement), ...bodyCodeLenses(log, uri)]),
  );

  connection.onCodeAction(({ textDocument: { uri }, range }, token) =>
    session.answer(uri, token, (_, judgement) => quickFixes(judgement, range)),
  );
}

/** Links are asked for after every change, for the whole document. Go to Definition works on the lines above these. */
const MOST_LINKED_LINES = 20_000;

/** LSP's requests that lead from one place to another. */
export function registerNavigationRequests(connection: Connection, session: Session): void {
  async function linksIn(log: Log, line: number, endLine: number, token: CancellationToken): Promise<StateLink[]> {
    if (!isFromSalt(log.analysis)) return [];
    const tree = await unlessCancelled(session.index.stateTree(), token);
    return stateLinks(log, tree, line, endLine);
  }

  async function definition(uri: string, log: Log, position: Position, token: CancellationToken): Promise<Location[]> {
    const { line } = position;
    const mention = jidAt(log.analysis, position);
    if (mention) {
      const here = jobStartHere(mention.jid, line, session.saltLog(uri, log));
      return here.length > 0 ? here : jobStarts(mention.jid, await session.allSaltLogs(uri, 'recently', token));
    }
    const link = (await linksIn(log, line, line, token)).find(({ range }) => rangeHas(range, position));
    if (link) return [{ uri: link.uri, range: startOf(link.line ?? 0) }];
    const range = counterpart(log.analysis, position);
    return range ? [{ uri, range }] : [];
  }

  connection.onDefinition(({ textDocument: { uri }, position }, token) =>
    session.answer(uri, token, (log) => definition(uri, log, position, token)),
  );

  connection.onReferences(({ textDocument: { uri }, position }, token) =>
    session.answer(uri, token, async ({ analysis }, judgement) => {
      const mention = jidAt(analysis, position);
      if (mention) return jidReferences(mention.jid, await session.allSaltLogs(uri, 'now', token));
      return occurrences(judgement, position).map((range) => ({ uri, range }));
    }),
  );

  connection.onWorkspaceSymbol(async ({ query }, token) =>
    findJobs(await session.allSaltLogs(null, 'now', token), query).map(workspaceSymbolOf),
  );

  connection.onDocumentLinks(({ textDocument: { uri } }, token) =>
    session.answer(uri, token, async (log) => {
      const { lineCount } = log.analysis;
      const links = await linksIn(log, Math.max(0, lineCount - MOST_LINKED_LINES), lineCount - 1, token);
      const tooltip = session.client.showsLinkTooltips ? 'Open in the state tree' : undefined;
      return links.map(({ range, uri, line }) => ({
        range,
        target: line === null ? uri : `${uri}#L${line + 1}`,
        tooltip,
      }));
    }),
  );
}
