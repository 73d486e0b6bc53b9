import { commands, Disposable, EventEmitter, Uri, window } from 'vscode';
import { plainText } from '../../server/src/protocol/plain-text';
import { TreeRequest } from '../../server/src/protocol/tree';
import { verdictText } from '../../server/src/protocol/verdict';
import type { DiskFiles } from './disk-files';
import type { KnownLogs } from './known-logs';
import { nameOf, problemCounts } from './messages';
import type { Server } from './server';
import { throttled } from './throttle';
import { itemOf, type Parent, type Row, rowsOf } from './tree-rows';

const TREE_VIEW = 'infralog.log';

const REFRESH_MS = 500;

/** The causes, jobs and requests of the active log, and of the files that were analysed without being opened. */
export function showTree(server: Server, logs: KnownLogs, files: DiskFiles): Disposable {
  const changed = new EventEmitter<void>();

  async function rowsUnder(parent: Parent): Promise<Row[]> {
    const { root: uri, path } = parent;
    // Asking for a log that has been closed would read it from disk again.
    return rowsOf(parent, logs.statusOf(uri) ? await server.request(TreeRequest, { uri, path }) : null);
  }

  function fileRows(): Row[] {
    return files.unopened.flatMap((uri): Row[] => {
      const status = logs.statusOf(uri);
      const row = { uri, root: uri, id: `file ${uri}`, key: uri, path: [], label: nameOf(Uri.parse(uri)) };
      return status
        ? [{ ...row, description: verdictText(status), tooltip: verdictText(status), children: 'expanded' }]
        : [];
    });
  }

  async function topRows(): Promise<Row[]> {
    const uri = logs.current?.uri;
    const own = uri && !files.unopened.includes(uri) ? await rowsUnder({ root: uri, id: uri, path: [] }) : [];
    return [...own, ...fileRows()];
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
    // A bundle has its verdict and causes in its own view, which this one must not crowd for nothing.
    const alone = shown?.isBundled ? undefined : shown;
    const hasRows = shown !== undefined && (!shown.isBundled || shown.jobs + shown.requests > 0);
    view.title = shown && hasRows ? nameOf(Uri.parse(shown.uri)) : 'Infralog';
    view.badge = alone && { value: alone.problems.error, tooltip: problemCounts(alone) };
    view.message = plainText([...(alone ? [verdictText(alone)] : []), ...(shown?.notes ?? [])].join(' ')) || undefined;
    void commands.executeCommand('setContext', 'infralog.hasTree', hasRows || files.unopened.length > 0);
    changed.fire();
  });

  return Disposable.from(
    view,
    files.onDidChange(refresh),
    server.onAnalysed(({ uri }) => files.unopened.includes(uri) && refresh()),
    logs.onDidChange(() => {
      if (shown !== logs.current) refresh();
      shown = logs.current;
    }),
  );
}
