import { commands, Disposable, EventEmitter, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri, window } from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import { plainText } from '../../server/src/protocol/plain-text';
import { type TreeNode, TreeRequest } from '../../server/src/protocol/tree';
import { verdictText } from '../../server/src/protocol/verdict';
import type { DiskFiles } from './disk-files';
import { iconOf } from './icons';
import type { KnownLogs } from './known-logs';
import { nameOf, problemCounts } from './messages';
import type { Server } from './server';
import { throttled } from './throttle';

export const TREE_VIEW = 'infralog.log';

const REFRESH_MS = 500;

/** A row of the tree, and the argument of the commands in its menu. */
export interface Row extends TreeNode {
  readonly uri: string;
  /** The uri of what the tree is of. */
  readonly root: string;
  readonly id: string;
  /** Empty in the row of a file that was analysed unopened. */
  readonly path: readonly number[];
}

/** The causes, jobs and requests of the active log, and of the files that were analysed without being opened. */
export function showTree(server: Server, logs: KnownLogs, files: DiskFiles): Disposable {
  const changed = new EventEmitter<void>();

  async function rowsUnder({ root, id, path }: Pick<Row, 'root' | 'id' | 'path'>): Promise<Row[]> {
    // Asking for a log that has been closed would read it from disk again.
    const nodes = logs.statusOf(root) ? await server.request(TreeRequest, { uri: root, path }) : null;
    const taken = new Set<string>();
    return (nodes ?? []).map((node, index) => {
      const key = taken.has(node.key) ? `${node.key} ${index}` : node.key;
      taken.add(key);
      return { ...node, uri: node.uri ?? root, root, id: `${id}/${key}`, path: [...path, index] };
    });
  }

  function fileRows(): Row[] {
    return files.unopened.flatMap((uri): Row[] => {
      const status = logs.statusOf(uri);
      const row = { uri, root: uri, id: `file ${uri}`, key: uri, path: [], label: nameOf(Uri.parse(uri)) };
      return status ? [{ ...row, description: problemCounts(status), children: 'expanded' }] : [];
    });
  }

  async function topRows(): Promise<Row[]> {
    const uri = logs.current?.uri;
    const own = uri && !files.unopened.includes(uri) ? await rowsUnder({ root: uri, id: uri, path: [] }) : [];
    return [...fileRows(), ...own];
  }

  const view = window.createTreeView<Row>(TREE_VIEW, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (row) => (row ? rowsUnder(row) : topRows()),
      getTreeItem: itemOf,
    },
  });

  let shown = logs.current;
  const refresh = throttled(REFRESH_MS, () => {
    view.title = shown ? nameOf(Uri.parse(shown.uri)) : 'Infralog';
    view.badge = shown && { value: shown.problems.error, tooltip: problemCounts(shown) };
    view.message = shown && plainText([verdictText(shown), ...shown.notes].join(' '));
    void commands.executeCommand('setContext', 'infralog.hasTree', shown !== undefined || files.unopened.length > 0);
    changed.fire();
  });

  return Disposable.from(
    view,
    files.onDidChange(refresh),
    server.onAnalysed((uri) => files.unopened.includes(uri.toString()) && refresh()),
    logs.onDidChange(() => {
      if (shown !== logs.current) refresh();
      shown = logs.current;
    }),
  );
}

const FOLDS = { collapsed: TreeItemCollapsibleState.Collapsed, expanded: TreeItemCollapsibleState.Expanded } as const;

function itemOf(row: Row): TreeItem {
  const { uri, range, badge, children, target, command } = row;
  const item = new TreeItem(plainText(row.label), children ? FOLDS[children] : TreeItemCollapsibleState.None);
  item.id = row.id;
  item.description = row.description && plainText(row.description);
  item.tooltip = row.tooltip;
  item.iconPath = row.path.length === 0 ? ThemeIcon.File : badge && iconOf(badge);
  item.contextValue = [row.path.length === 0 && 'file', target && 'excerpt', command && 'command']
    .filter(Boolean)
    .join(' ');
  if (range) item.command = { title: 'Go to line', command: Commands.reveal, arguments: [uri, range] };
  return item;
}
