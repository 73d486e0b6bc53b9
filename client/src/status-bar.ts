import { commands, Disposable, StatusBarAlignment, Uri, window } from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import type { LogStatus } from '../../server/src/protocol/editor';
import { briefVerdict, plainText, STATE_ICONS, verdictText } from '../../server/src/protocol/plain-text';
import type { OpenBundle } from './bundle/open-bundle';
import type { KnownLogs } from './known-logs';
import { plural, problemCounts, registerCommand } from './messages';
import { goTo } from './navigation';

/** The bar drops what does not fit, and is shared with others. */
const LONGEST_TEXT = 80;

/** The verdict on the active log. A click opens the view, and goes to the first cause. */
export function showStatus(logs: KnownLogs): Disposable {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left, 40);
  item.name = 'Infralog';
  const listener = logs.onDidChange(() => {
    const status = logs.active;
    if (!status) return item.hide();
    item.text = `${STATE_ICONS[status.state]} ${plainText(briefVerdict(status, LONGEST_TEXT))}`;
    item.tooltip = plainText(`${verdictText(status)}\n\n${details(status)}`);
    item.command = { title: 'Show the first cause', command: Commands.showFirstCause, arguments: [status] };
    item.show();
  });
  const showFirstCause = registerCommand(Commands.showFirstCause, async ({ firstCause }: LogStatus) => {
    await commands.executeCommand(Commands.showView);
    if (firstCause) await goTo(Uri.parse(firstCause.uri), firstCause.range);
  });
  return Disposable.from(item, listener, showFirstCause);
}

/** How many problems the active log, or else the open bundle, does not show. A click leads back to them. */
export function showMuted(logs: KnownLogs, bundle: OpenBundle): Disposable {
  const item = window.createStatusBarItem('muted', StatusBarAlignment.Left, 39.5);
  item.name = 'Infralog: Muted problems';
  item.command = Commands.unmute;
  function update(): void {
    const muted = (logs.active ?? bundle.status)?.muted ?? 0;
    item.text = `$(mute) ${muted} muted`;
    item.tooltip = `The verdict leaves out ${plural(muted, 'muted problem')}. Click to unmute.`;
    if (muted > 0) item.show();
    else item.hide();
  }
  return Disposable.from(item, logs.onDidChange(update), bundle.onDidChange(update));
}

function details(status: LogStatus): string {
  const { formats, wrappers, lineCount, jobs, requests, notes } = status;
  const counts = [
    problemCounts(status),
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
