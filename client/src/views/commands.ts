import { Disposable, type Memento, Uri, window } from 'vscode';
import { Commands } from '../../../server/src/protocol/commands';
import type { TreeTarget } from '../../../server/src/protocol/editor';
import { queryOfTarget } from '../../../server/src/protocol/query-text';
import { activeLog, askedLog } from '../active-log';
import type { OpenBundle } from '../bundle/open-bundle';
import { chosenInExplorer, pickBundled, pickLogs } from '../choose';
import type { LanguageServer } from '../language-server';
import { nameOf, registerCommand, tell, withNoticeIfSlow } from '../messages';
import { goTo } from '../navigation';
import type { ViewDocuments } from './documents';
import { drawMargins } from './margin';
import { FocusPicker, QueryBox } from './query';

/** Records on either side, in an excerpt. */
const EXCERPT_CONTEXT: Readonly<Record<TreeTarget['kind'], number>> = { line: 500, problem: 5, job: 5, request: 5 };

export function registerViews(
  server: LanguageServer,
  bundle: OpenBundle,
  documents: ViewDocuments,
  memory: Memento,
): Disposable {
  const picker = new FocusPicker(server, new QueryBox(server, memory));

  async function showWhole(kind: 'unwrapped' | 'quiet', from: unknown): Promise<void> {
    const log = await askedLog(server, from);
    if (log) await documents.open({ kind, uri: log.uri.toString() }, { line: log.line });
  }

  async function focus(how: 'pick' | 'type', from: unknown): Promise<void> {
    const log = await askedLog(server, from);
    const recipe = log && (await (how === 'pick' ? picker.pick(log.uri, log.line) : picker.type(log.uri)));
    if (recipe) await documents.open(recipe);
  }

  async function openExcerpt(from?: { readonly uri: string; readonly target: TreeTarget }): Promise<void> {
    const log = from ? { uri: Uri.parse(from.uri), line: 0 } : await askedLog(server);
    if (!log) return;
    const target = from?.target ?? { kind: 'line', line: log.line };
    const query = queryOfTarget(target);
    const recipe = { kind: 'focus', uri: log.uri.toString(), query, context: EXCERPT_CONTEXT[target.kind] } as const;
    await documents.open(recipe, target.kind === 'problem' ? {} : { line: target.line });
  }

  async function mergeLogs(clicked?: unknown, selected?: unknown): Promise<void> {
    const chosen = chosenInExplorer(clicked, selected) ?? [];
    if (chosen.length > 1) return merge(chosen);
    const log = activeLog()?.uri.toString();
    const isOfBundle = bundle.status && (log === undefined || bundle.status.logs.some(({ uri }) => uri === log));
    await (isOfBundle ? mergeBundle() : merge(await pickLogs()));
  }

  async function mergeBundle(): Promise<void> {
    await merge(bundle.status && (await pickBundled(bundle.status)));
  }

  async function merge(uris: readonly Uri[] | undefined): Promise<void> {
    if (!uris) return;
    if (uris.length < 2) tell('Choose at least two logs to merge.');
    else await documents.open({ kind: 'merged', uris: uris.map(String) });
  }

  return Disposable.from(
    drawMargins(documents),
    registerCommand(Commands.showUnwrapped, (from) => showWhole('unwrapped', from)),
    registerCommand(Commands.hideNoise, (from) => showWhole('quiet', from)),
    registerCommand(Commands.filter, (from) => focus('type', from)),
    registerCommand(Commands.focus, (from) => focus('pick', from)),
    registerCommand(Commands.openExcerpt, openExcerpt),
    registerCommand(Commands.mergeLogs, mergeLogs),
    registerCommand(Commands.goToSource, () => goToSource(server, documents)),
    registerCommand(Commands.mergeBundle, mergeBundle),
  );
}

/** Goes from the cursor in a view to the line that it shows, unless other text now has that number. */
async function goToSource(server: LanguageServer, documents: ViewDocuments): Promise<void> {
  const view = activeLog();
  const origin = view && documents.originsOf(view.uri)?.originOf(view.line);
  if (!origin) return tell('This is not a view of another log.');
  const { uri, fingerprint, line, character } = origin;
  const log = Uri.parse(uri);
  const isInPlace = await withNoticeIfSlow(`Reading ${nameOf(log)}`, (token) =>
    server.request('hasFingerprint', { uri, fingerprint }, token),
  );
  if (isInPlace) return goTo(log, { start: { line, character }, end: { line, character } });
  void window.showWarningMessage(
    `${nameOf(log)} has been rotated or changed since this view was made, so its line ${line + 1} may be another.`,
  );
}
