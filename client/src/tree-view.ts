import {
  commands,
  Disposable,
  EventEmitter,
  env,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
} from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import type { LogStatus, TreeNode, Verdict } from '../../server/src/protocol/editor';
import { plainText, STATE_WORDS, verdictText } from '../../server/src/protocol/plain-text';
import { isDerived, isEvidence } from '../../server/src/protocol/schemes';
import { askedLog } from './active-log';
import type { OpenBundle } from './bundle/open-bundle';
import type { DiskFiles } from './disk-files';
import type { KnownLogs } from './known-logs';
import type { LanguageServer } from './language-server';
import { flash, iconOf, nameOf, problemCounts, registerCommand } from './messages';
import { throttled } from './throttle';

/** A row of the tree, and the argument of the commands in its menu. */
export interface Row extends TreeNode {
  readonly uri: string;
  /** The uri of the log that the tree is of; empty in a bundle's. */
  readonly root: string;
  readonly id: string;
  /** Empty in the row of a file that was analysed unopened. */
  readonly path: readonly number[];
}

type Parent = Pick<Row, 'root' | 'id' | 'path'>;

function rowsOf({ root, id, path }: Parent, nodes: readonly TreeNode[] | null): Row[] {
  const taken = new Set<string>();
  return (nodes ?? []).map((node, index) => {
    const key = taken.has(node.key) ? `${node.key} ${index}` : node.key;
    taken.add(key);
    return { ...node, uri: node.uri ?? root, root, id: `${id}/${key}`, path: [...path, index] };
  });
}

const FOLDS = { collapsed: TreeItemCollapsibleState.Collapsed, expanded: TreeItemCollapsibleState.Expanded } as const;

function itemOf(row: Row): TreeItem {
  const { uri, range, badge, children, target, command, why } = row;
  const item = new TreeItem(plainText(row.label), children ? FOLDS[children] : TreeItemCollapsibleState.None);
  item.id = row.id;
  item.description = row.description && plainText(row.description);
  item.tooltip = row.tooltip;
  item.iconPath = row.path.length === 0 ? ThemeIcon.File : badge && iconOf(badge);
  item.contextValue = [row.path.length === 0 && 'file', target && 'excerpt', command && 'command', why && 'ranked']
    .filter(Boolean)
    .join(' ');
  if (range) item.command = { title: 'Go to line', command: Commands.reveal, arguments: [uri, range] };
  return item;
}

const REFRESH_MS = 500;

/** `Failing: 2 errors, 1 warning`. The rows say what they are. */
function stateLine(verdict: Verdict): string {
  const { error, warning } = verdict.problems;
  return STATE_WORDS[verdict.state] + (error + warning > 0 ? `: ${problemCounts(verdict)}` : '');
}

/**
 * An index of the open bundle or of the active log, and of the files that were analysed without being opened. Each of
 * the two has a view, and one shows at a time.
 */
export function showTree(server: LanguageServer, logs: KnownLogs, files: DiskFiles, bundle: OpenBundle): Disposable {
  /** Since the bundle was opened, the user has gone to a log that is no part of it. */
  let hasLeftBundle = false;
  const showsBundle = (): boolean => bundle.status !== undefined && !(hasLeftBundle && logs.current);

  /** Under a bundle's causes, the jobs and requests of the one of its logs that is open. */
  function listedLog(): LogStatus | undefined {
    const log = logs.current;
    if (log && files.unopened.includes(log.uri)) return undefined;
    return !showsBundle() || (log?.isBundled && log.jobs + log.requests > 0) ? log : undefined;
  }

  async function rowsUnder(parent: Parent): Promise<Row[]> {
    const { root: uri, path } = parent;
    if (uri === '') return rowsOf(parent, await server.request('tree', { path }));
    // Asking for a log that has been closed would read it from disk again.
    return rowsOf(parent, logs.statusOf(uri) ? await server.request('tree', { uri, path }) : null);
  }

  function fileRows(): Row[] {
    return files.unopened.flatMap((uri): Row[] => {
      const status = logs.statusOf(uri);
      const row = { uri, root: uri, id: `file ${uri}`, key: uri, path: [], label: nameOf(Uri.parse(uri)) };
      return status
        ? [{ ...row, description: stateLine(status), tooltip: verdictText(status), children: 'expanded' }]
        : [];
    });
  }

  async function topRows(): Promise<Row[]> {
    const roots = [showsBundle() ? '' : [], listedLog()?.uri ?? []].flat();
    const own = await Promise.all(roots.map((root) => rowsUnder({ root, id: root, path: [] })));
    return [...own.flat(), ...fileRows()];
  }

  /** All that the rows depend on. */
  const sources = (): unknown[] => [
    showsBundle() && bundle.status,
    listedLog(),
    ...files.unopened.map((uri) => logs.statusOf(uri)),
  ];

  function createView(id: string, isShown: () => boolean): Disposable & { update(): void } {
    const changed = new EventEmitter<void>();
    let listed: readonly unknown[] | undefined;
    function getChildren(row: Row | undefined): Promise<Row[]> {
      if (!row) listed = sources();
      return row ? rowsUnder(row) : topRows();
    }
    const treeDataProvider = { onDidChangeTreeData: changed.event, getChildren, getTreeItem: itemOf };
    const view = window.createTreeView<Row>(id, { showCollapseAll: true, treeDataProvider });
    function update(): void {
      if (!isShown()) return;
      // A refresh that comes while VS Code is loading the children of a row leaves that row empty. So there is none
      // without need, and it comes before the message, whose change would delay it.
      const now = sources();
      if (listed && (listed.length !== now.length || listed.some((source, at) => source !== now[at]))) changed.fire();
      const verdict = showsBundle() ? bundle.status : logs.current;
      const name = showsBundle() ? bundle.status?.title : logs.current && nameOf(Uri.parse(logs.current.uri));
      view.title = plainText(name ?? 'Infralog');
      view.badge = verdict && { value: verdict.problems.error, tooltip: problemCounts(verdict) };
      view.message = verdict && stateLine(verdict);
    }
    return Object.assign(Disposable.from(view, changed), { update });
  }

  const views = [createView('infralog.bundle', showsBundle), createView('infralog.log', () => !showsBundle())];
  async function update(): Promise<void> {
    for (const view of views) view.update();
    await commands.executeCommand('setContext', 'infralog.showsBundle', showsBundle());
  }
  const refresh = throttled(REFRESH_MS, () => void update());
  let [opened, active] = [bundle.uris, logs.active?.uri];

  return Disposable.from(
    ...views,
    registerCommand(Commands.showView, async () => {
      await update();
      await commands.executeCommand(showsBundle() ? 'infralog.bundle.focus' : 'infralog.log.focus');
    }),
    files.onDidChange(refresh),
    server.onAnalysed(({ uri }) => files.unopened.includes(uri) && refresh()),
    bundle.onDidChange(() => {
      if (bundle.uris !== opened) hasLeftBundle = false;
      opened = bundle.uris;
      void update();
    }),
    logs.onDidChange(() => {
      const log = logs.active;
      // A view of the bundle's logs is no reason to leave it, and nor is what an earlier bundle left open.
      if (log?.isBundled) hasLeftBundle = false;
      else if (log && log.uri !== active && !isDerived(log.uri) && !isEvidence(log.uri)) hasLeftBundle = true;
      active = log?.uri ?? active;
      refresh();
    }),
  );
}

/** The commands in the menus of the tree's rows and title. A hover and a quick fix also run some. */
export function registerRowCommands(server: LanguageServer): Disposable {
  async function copy(text: string | null | undefined, done: string): Promise<void> {
    if (!text) return;
    await env.clipboard.writeText(text);
    flash(done);
  }

  async function copySummary(uri?: string): Promise<void> {
    await copy(await server.request('summary', { uri }), 'Copied a redacted summary. Read it before you post it.');
  }

  return Disposable.from(
    registerCommand(Commands.copyBundleSummary, () => copySummary()),
    registerCommand(Commands.copySummary, async (from?: Uri | Row) => {
      const log = await askedLog(server, from instanceof Uri || !from?.uri ? from : Uri.parse(from.uri));
      if (log) await copySummary(log.uri.toString());
    }),
    registerCommand(Commands.copyCommand, (from: string | Row) =>
      copy(typeof from === 'string' ? from : from.command, 'Copied the command'),
    ),
    registerCommand(Commands.whyThisRank, ({ label, why = [] }: Pick<Row, 'label' | 'why'>) => {
      void window.showInformationMessage(plainText(label), { modal: true, detail: plainText(why.join('\n')) });
    }),
  );
}
