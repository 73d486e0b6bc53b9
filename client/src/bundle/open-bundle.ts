import { commands, Disposable, EventEmitter, type Uri, workspace } from 'vscode';
import { type BundleStatus, CloseBundleRequest, OpenBundleRequest } from '../../../server/src/protocol/bundle';
import type { LanguageServer } from '../language-server';
import { nameOf, reportError } from '../messages';
import { withReadProgress } from '../patience';

const JUDGING_SETTINGS = ['infralog.severities', 'infralog.mutedMessages', 'infralog.patterns'];

/** The folders and archives that are being looked at as one incident. */
export class OpenBundle implements Disposable {
  private readonly changed = new EventEmitter<void>();
  private readonly subscriptions: Disposable;
  private open:
    | { readonly uris: readonly Uri[]; readonly baseline?: readonly Uri[]; readonly status: BundleStatus }
    | undefined;

  readonly onDidChange = this.changed.event;

  constructor(private readonly server: LanguageServer) {
    const again = (): void => void this.analyseAgain().catch(reportError);
    this.subscriptions = Disposable.from(
      this.changed,
      server.onRestarted(again),
      workspace.onDidChangeConfiguration((change) => {
        if (JUDGING_SETTINGS.some((name) => change.affectsConfiguration(name))) again();
      }),
    );
  }

  get status(): BundleStatus | undefined {
    return this.open?.status;
  }

  get uris(): readonly Uri[] | undefined {
    return this.open?.uris;
  }

  /** With progress and cancel. After a cancel, the bundle before it stays. */
  async analyse(uris: readonly Uri[], baseline?: readonly Uri[]): Promise<void> {
    const title = `Analysing ${uris.slice(0, 3).map(nameOf).join(', ')}`;
    const status = await withReadProgress(title, this.server.onBundleProgress, (token) =>
      this.server.request(OpenBundleRequest, { uris: uris.map(String), baseline: baseline?.map(String) }, token),
    );
    await this.show({ uris, baseline, status });
  }

  async analyseAgain(): Promise<void> {
    if (this.open) await this.analyse(this.open.uris, this.open.baseline);
  }

  async close(): Promise<void> {
    await this.server.request(CloseBundleRequest, {});
    await this.show(undefined);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async show(open: OpenBundle['open']): Promise<void> {
    this.open = open;
    this.changed.fire();
    await commands.executeCommand('setContext', 'infralog.hasBundle', open !== undefined);
    await commands.executeCommand('setContext', 'infralog.hasComparison', open?.baseline !== undefined);
  }
}
