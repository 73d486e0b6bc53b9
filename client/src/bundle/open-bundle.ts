import { commands, type Disposable, EventEmitter, type Memento, Uri } from 'vscode';
import type { BundleParams, BundleStatus } from '../../../server/src/protocol/bundle';
import type { LanguageServer } from '../language-server';
import { nameOf, reportError } from '../messages';

const REMEMBERED = 'openBundle';

/** As the server takes it, and as it is remembered. */
const paramsOf = (uris: readonly Uri[], baseline?: readonly Uri[]): BundleParams => ({
  uris: uris.map(String),
  baseline: baseline?.map(String),
});

/** The folders and archives that are being looked at as one incident. It outlasts a reload of the window. */
export class OpenBundle {
  private readonly changed = new EventEmitter<void>();
  private open:
    | { readonly uris: readonly Uri[]; readonly baseline?: readonly Uri[]; readonly status: BundleStatus }
    | undefined;

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: LanguageServer,
    private readonly memory: Memento,
    subscriptions: Disposable[],
  ) {
    const again = (): void => void this.analyseAgain().catch(reportError);
    subscriptions.push(this.changed, server.onRestarted(again), server.onConfigured(again));
    this.restore().catch(reportError);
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
    const params = paramsOf(uris, baseline);
    const status = await this.server.withProgress(title, (token) => this.server.request('openBundle', params, token));
    await this.show({ uris, baseline, status });
  }

  async analyseAgain(): Promise<void> {
    if (this.open) await this.analyse(this.open.uris, this.open.baseline);
  }

  async close(): Promise<void> {
    await this.server.request('closeBundle', {});
    await this.show(undefined);
  }

  /** It is forgotten first, so that one that is cancelled or fails is not tried at every start. */
  private async restore(): Promise<void> {
    const remembered = this.memory.get<BundleParams>(REMEMBERED);
    if (!remembered) return;
    void this.memory.update(REMEMBERED, undefined);
    const parse = (uri: string): Uri => Uri.parse(uri);
    await this.analyse(remembered.uris.map(parse), remembered.baseline?.map(parse));
  }

  private async show(open: OpenBundle['open']): Promise<void> {
    this.open = open;
    this.changed.fire();
    await this.memory.update(REMEMBERED, open && paramsOf(open.uris, open.baseline));
    await commands.executeCommand('setContext', 'infralog.hasBundle', open !== undefined);
    await commands.executeCommand('setContext', 'infralog.hasComparison', open?.baseline !== undefined);
  }
}
