import { commands, Disposable, type ExtensionContext, Uri, ViewColumn } from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import { askedLog } from './ask';
import { openTab } from './reveal';
import type { Server } from './server';

/** In samples/salt: a highstate that fails on both minions. */
const FAILED_JID = '20261225035251605157';
/** In samples/controller-manager.log: the first row of a Deployment's hexdump. */
const DUMP_LINE = 4;

/** The buttons of the walkthrough. Each runs on a bundled sample the command that its step tells of. */
export function registerWalkthrough({ extension, extensionUri }: ExtensionContext, server: Server): Disposable {
  const { executeCommand: run } = commands;
  const sample = (name: string): Uri => Uri.joinPath(extensionUri, 'samples', name);

  /** Beside the walkthrough. A link's own `toSide:` may lose the focus again, and the log would then cover the steps. */
  async function open(name: string, viewColumn: ViewColumn = ViewColumn.Beside): Promise<string> {
    await openTab(sample(name), { preview: false, viewColumn });
    return sample(name).toString();
  }

  /** By the ids of the steps in package.json. */
  const steps: Readonly<Record<string, () => Promise<unknown>>> = {
    async cause() {
      await open('etcd-down/kube-apiserver.log');
      await run('workbench.panel.markers.view.focus');
    },
    hexdump: async () => run(Commands.decodeHexdump, await open('controller-manager.log'), DUMP_LINE),
    async jid() {
      for (const [index, name] of ['minion-db01', 'minion-web01', 'master'].entries()) {
        const uri = await open(`salt/${name}.log`, index === 0 ? ViewColumn.Beside : ViewColumn.Active);
        // The search only knows the logs that have been read.
        await askedLog(server, Uri.parse(uri));
      }
      await run(Commands.goToJid, FAILED_JID);
    },
    bundle: async () => run(Commands.analyseBundle, sample('etcd-down')),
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
    commands.registerCommand(Commands.getStarted, getStarted),
    commands.registerCommand(Commands.trySample, async (step: string) => {
      await steps[step]?.();
      await run('setContext', `infralog.tried.${step}`, true);
    }),
  );
}
