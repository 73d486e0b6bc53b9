import { Disposable, EventEmitter, type TextDocument, Uri, window, workspace } from 'vscode';
import { CloseFileRequest, type LogStatus, OpenFileRequest } from '../../server/src/protocol/editor';
import { isEvidence } from '../../server/src/protocol/schemes';
import { documentOf, isLog, tabUris, uriOfTab } from './active-log';
import { evidenceOf } from './bundle/evidence';
import { fileHoldsLog, natureOf } from './file-sample';
import type { KnownLogs } from './known-logs';
import type { LanguageServer } from './language-server';
import { nameOf, reportError } from './messages';
import { withReadProgress } from './patience';

const standsIn = (document: TextDocument): boolean => isLog(document) && !isEvidence(document.uri.toString());

/** The logs that the server reads from disk for us: tabs that VS Code keeps from extensions, and files analysed unopened. */
export class DiskFiles implements Disposable {
  private readonly shown = new Map<string, 'tab' | 'unopened'>();
  /** Tabs that have been looked at, so that one that was cancelled or holds no log is left alone. */
  private readonly examined = new Set<string>();
  private readonly changed = new EventEmitter<void>();
  private readonly subscriptions: Disposable;

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: LanguageServer,
    private readonly logs: KnownLogs,
  ) {
    this.subscriptions = Disposable.from(
      window.tabGroups.onDidChangeTabs(() => this.followTabs()),
      // The server lets go of a file when its document is opened, unless that is evidence.
      workspace.onDidOpenTextDocument((document) => {
        if (standsIn(document) && this.shown.delete(document.uri.toString())) this.changed.fire();
      }),
      server.onRestarted(() => {
        for (const [uri, kind] of this.shown) this.open(Uri.parse(uri), kind).catch(reportError);
      }),
    );
    this.followTabs();
  }

  /** Those that no editor shows. A tab that VS Code takes for binary shows only its warning. */
  get unopened(): string[] {
    return [...this.shown].filter(([uri, kind]) => kind === 'unopened' || isEvidence(uri)).map(([uri]) => uri);
  }

  /** Reads a file, with progress and cancel. Its problems stay listed, and up to date, until it is closed. */
  async open(uri: Uri, kind: 'tab' | 'unopened'): Promise<LogStatus | null> {
    const document = documentOf(uri);
    if (!document || !standsIn(document)) this.shown.set(uri.toString(), this.shown.get(uri.toString()) ?? kind);
    try {
      const status = await this.read(uri);
      if (!status?.recognised) await this.close(uri);
      return status;
    } catch (error) {
      this.shown.delete(uri.toString());
      throw error;
    } finally {
      this.changed.fire();
    }
  }

  async close(uri: Uri): Promise<void> {
    if (!this.shown.delete(uri.toString())) return;
    await this.server.request(CloseFileRequest, { uri: uri.toString() });
    this.logs.forget(uri);
    this.changed.fire();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private read(uri: Uri): Thenable<LogStatus | null> {
    return withReadProgress(
      `Reading ${nameOf(uri)}`,
      (listener) => this.server.onReadProgress((progress) => progress.uri === uri.toString() && listener(progress)),
      (token) => this.server.request(OpenFileRequest, { uri: uri.toString() }, token),
    );
  }

  private followTabs(): void {
    const tabs = tabUris();
    for (const uri of this.examined) {
      if (tabs.has(uri)) continue;
      this.examined.delete(uri);
      for (const served of [Uri.parse(uri), evidenceOf(Uri.parse(uri))])
        if (this.shown.get(served.toString()) === 'tab') this.close(served).catch(reportError);
    }
    for (const { activeTab } of window.tabGroups.all) {
      const uri = uriOfTab(activeTab);
      if (!uri || this.examined.has(uri.toString())) continue;
      this.examined.add(uri.toString());
      this.examine(uri).catch(reportError);
    }
  }

  private async examine(uri: Uri): Promise<void> {
    const isWanted = uri.path.endsWith('.log') || workspace.getConfiguration('infralog', uri).get('detectLogs', true);
    const nature = isWanted ? await natureOf(uri) : undefined;
    if (nature !== 'large' && nature !== 'nul') return;
    if ((await fileHoldsLog(uri)) && this.examined.has(uri.toString()))
      await this.open(nature === 'nul' ? evidenceOf(uri) : uri, 'tab');
  }
}
