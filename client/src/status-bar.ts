import { Disposable, StatusBarAlignment, window } from 'vscode';
import type { LogStatus } from '../../server/src/protocol/editor';
import { plainText } from '../../server/src/protocol/plain-text';
import type { KnownLogs } from './known-logs';
import { plural, problemCounts } from './messages';
import { TREE_VIEW } from './tree-view';

/** The active log's format and counts. */
export function showStatus(logs: KnownLogs): Disposable {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left, 40);
  item.name = 'Infralog';
  item.command = `${TREE_VIEW}.focus`;
  const listener = logs.onDidChange(() => {
    const status = logs.active;
    if (!status) return item.hide();
    item.text = `$(output) ${familiesOf(status).join(', ')}: ${problemCounts(status)}`;
    item.tooltip = plainText(details(status));
    item.show();
  });
  return Disposable.from(item, listener);
}

/** A log often holds a few lines of other formats too; the tooltip names them all. */
function familiesOf({ formats }: LogStatus): readonly string[] {
  const families = ['salt', 'klog', 'kubectl'].filter((family) => formats.some((format) => format.startsWith(family)));
  return families.length > 0 ? families : formats.slice(0, 1);
}

function details({ formats, wrappers, lineCount, jobs, requests, notes }: LogStatus): string {
  const counts = [
    plural(lineCount, 'line'),
    jobs > 0 && plural(jobs, 'job'),
    requests > 0 && plural(requests, 'request'),
  ];
  return [
    `Infralog: ${formats.join(', ')}${wrappers.length > 0 ? ` inside ${wrappers.join(', ')}` : ''}`,
    counts.filter(Boolean).join(', '),
    ...notes,
  ].join('\n');
}
