import { commands, Disposable, type ExtensionContext, Uri, ViewColumn, window, workspace } from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import { askedLog } from './active-log';
import { goToJid } from './go-to-jid';
import type { LanguageServer } from './language-server';
import { registerCommand } from './messages';
import { openTab, step } from './navigation';

/** In samples/salt: a highstate that fails on both minions. */
const FAILED_JID = '20261225035251605157';
/** In samples/controller-manager.log: the first row of a ReplicaSet's hexdump. */
const DUMP_LINE = 4;
/** In samples/etcd-down/kubelet.log: the first error. */
const RULE_LINE = 5;

/** The buttons of the walkthrough. Each runs on a bundled sample the command that its step tells of. */
export function registerWalkthrough({ extension, extensionUri }: ExtensionContext, server: LanguageServer): Disposable {
  const { executeCommand: run } = commands;
  const sample = (name: string): Uri => Uri.joinPath(extensionUri, 'samples', name);

  async function open(name: string): Promise<string> {
    await openTab(sample(name), { preview: false, viewColumn: ViewColumn.Two });
    return sample(name).toString();
  }

  /** What a step opens beside its log goes under it, since three columns leave no room to read. */
  async function stacked(command: string, ...args: unknown[]): Promise<void> {
    await run(command, ...args);
    await run('vscode.setEditorLayout', { orientation: 0, groups: [{ size: 0.45 }, { size: 0.55, groups: [{}, {}] }] });
  }

  /** By the ids of the steps in package.json. */
  const steps: Readonly<Record<string, () => Promise<unknown>>> = {
    cause: async () => stacked(Commands.showReport, Uri.parse(await open('etcd-down/kube-apiserver.log'))),
    hexdump: async () => stacked(Commands.decodeHexdump, await open('controller-manager.log'), DUMP_LINE),
    async jid() {
      // The search only knows the logs that have been read.
      for (const name of ['master', 'minion-web01', 'minion-db01'])
        await askedLog(server, Uri.parse(await open(`salt/${name}.log`)));
      // The job starts well, and fails a screen further down.
      goToJid(server, FAILED_JID, () => step(server, 'next', 'failure'));
    },
    bundle: async () => run(Commands.analyseBundle, sample('etcd-down')),
    // The command itself would write a rule about our sample into the user's project, so this draft is left unsaved.
    async rules() {
      const uri = await open('etcd-down/kubelet.log');
      await askedLog(server, Uri.parse(uri));
      const draft = await server.request('ruleDraft', { uri, line: RULE_LINE });
      if (!draft) return;
      await stacked('workbench.action.newGroupBelow');
      await window.showTextDocument(await workspace.openTextDocument({ language: 'yaml', content: draft.text }));
    },
    share: async () => run(Commands.openRedacted, await open('controller-manager.log')),
  };

  const openWalkthrough = (): Thenable<unknown> => run('workbench.action.openWalkthrough', `${extension.id}#start`);
  let firstOpening: Thenable<unknown> | undefined;

  /**
   * VS Code reads the walkthroughs of extensions only when one is first opened, too late for that opening. In a new
   * profile it then shows its own, so the first time ours is opened twice. The tab keeps the title of VS Code's own.
   * Closing it in between is unsafe: the command returns before the tab exists, so the user's file could close instead.
   */
  async function getStarted(): Promise<void> {
    firstOpening ??= openWalkthrough();
    await firstOpening;
    await openWalkthrough();
  }

  return Disposable.from(
    registerCommand(Commands.getStarted, getStarted),
    registerCommand(Commands.trySample, async (id: string) => {
      // The steps keep the left column, whatever earlier ones have opened.
      await run('vscode.setEditorLayout', { orientation: 0, groups: [{ size: 0.45 }, { size: 0.55 }] });
      await run('workbench.action.focusSecondEditorGroup');
      await steps[id]?.();
      await run('setContext', `infralog.tried.${id}`, true);
    }),
  );
}
