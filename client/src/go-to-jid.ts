import { type Disposable, type QuickPickItem, Uri, window } from 'vscode';
import { findJids } from '../../server/src/domains/salt/jid';
import { Commands } from '../../server/src/protocol/commands';
import type { FoundJob } from '../../server/src/protocol/editor';
import { plainText } from '../../server/src/protocol/plain-text';
import { activeLog } from './active-log';
import type { LanguageServer } from './language-server';
import { iconOf, registerCommand } from './messages';
import { goTo } from './navigation';

interface JobItem extends QuickPickItem {
  readonly job?: FoundJob;
}

export function registerGoToJid(server: LanguageServer): Disposable {
  return registerCommand(Commands.goToJid, (jid) => goToJid(server, typeof jid === 'string' ? jid : undefined));
}

/** A picker over the jobs of every log, open, in the bundle or in the workspace. It starts with a jid that is given or selected. */
export function goToJid(server: LanguageServer, jid?: string, onArrival?: () => Promise<void>): void {
  const uri = activeLog()?.uri.toString() ?? null;
  const picker = window.createQuickPick<JobItem>();
  picker.title = 'Go to jid';
  picker.placeholder = 'Paste a jid, or type a function, a minion or "failed"';
  picker.value = jid ?? selectedJid() ?? '';
  picker.matchOnDescription = true;
  let searching = Promise.resolve();

  /** Shows what is known at once, and again when the index is up to date. */
  async function search(query: string): Promise<void> {
    picker.busy = true;
    for (const complete of [false, true]) {
      const jobs = await server.request('findJobs', { uri, query, complete });
      if (picker.value !== query) return;
      const items = jobs.length > 0 || !complete ? jobs.map(itemOf) : [nothingFor(query)];
      if (JSON.stringify(items) !== JSON.stringify(picker.items)) picker.items = items;
    }
    picker.busy = false;
  }

  function startSearch(): void {
    // Enter may follow a paste at once, and must not take a row of the search before.
    picker.items = [];
    searching = search(picker.value).catch((error: Error) => {
      picker.busy = false;
      picker.items = [{ label: plainText(error.message), alwaysShow: true }];
    });
  }

  picker.onDidChangeValue(startSearch);
  picker.onDidHide(() => picker.dispose());
  picker.onDidAccept(async () => {
    if (picker.items.length === 0) await searching;
    const job = picker.items.find((item) => item === picker.selectedItems[0])?.job ?? picker.items[0]?.job;
    if (!job) return;
    picker.hide();
    await goTo(Uri.parse(job.uri), job.range);
    await onArrival?.();
  });
  picker.show();
  startSearch();
}

function selectedJid(): string | undefined {
  const editor = window.activeTextEditor;
  return editor?.selection.isSingleLine ? findJids(editor.document.getText(editor.selection))[0]?.jid : undefined;
}

/** The server has done the matching, so the picker is told to show every row. */
function itemOf(job: FoundJob): JobItem {
  return {
    job,
    label: plainText(`${job.jid}  ${job.title}`),
    description: plainText([job.logName, job.detail].filter(Boolean).join(' · ')),
    iconPath: iconOf(job.badge),
    alwaysShow: true,
  };
}

function nothingFor(query: string): JobItem {
  const label = query.trim() === '' ? 'No Salt jobs' : 'No such job';
  return { label, description: 'in the open logs or the workspace', alwaysShow: true };
}
