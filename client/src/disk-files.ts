import {
  type CancellationToken,
  commands,
  type Disposable,
  EventEmitter,
  type TextDocument,
  Uri,
  window,
  workspace,
} from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import type { LogStatus } from '../../server/src/protocol/editor';
import { isEvidence } from '../../server/src/protocol/schemes';
import { documentOf, isLog, sayUnrecognised, tabUris, uriOfTab } from './active-log';
import { evidenceOf } from './bundle/evidence';
import { areOnDisk } from './choose';
import { fileHoldsLog, fileKindOf } from './file-sample';
import type { KnownLogs } from './known-logs';
import type { LanguageServer } from './language-server';
import { flash, nameOf, problemCounts, registerCommand, reportError } from './messages';
import { shownAs } from './navigation';
import type { Row } from './tree-view';

// must-gather.tar.gz  logs.tgz  capture.zip
const ARCHIVE_NAME = /\.(?:zip|tar(?:\.\w{2,3})?|tgz|txz|tbz2?|tzst)$/i;

const replacesFile = (document: TextDocument): boolean => isLog(document) && !isEvidence(document.uri.toString());

/** The logs that the server reads from disk for us: tabs that VS Code keeps from extensions, and files analysed unopened. */
export class DiskFiles {
  private readonly shown = new Map<string, 'tab' | 'unopened'>();
  /** Tabs that have been looked at, so that one that was cancelled or holds no log is left alone. */
  private readonly examined = new Set<string>();
  private readonly changed = new EventEmitter<void>();

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: LanguageServer,
    private readonly logs: KnownLogs,
    subscriptions: Disposable[],
  ) {
    subscriptions.push(
      window.tabGroups.onDidChangeTabs(() => this.followTabs()),
      // The server lets go of a file when its document is opened, unless that is evidence.
      workspace.onDidOpenTextDocument((document) => {
        if (replacesFile(document) && this.shown.delete(document.uri.toString())) this.changed.fire();
      }),
      registerCommand(Commands.analyseFile, (from) => this.analyse(from)),
      registerCommand(Commands.closeFile, (row: Row) => this.close(Uri.parse(row.uri))),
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

  /** Lists the problems of a file, compressed or not, without opening it. */
  private async analyse(from: unknown): Promise<void> {
    const options = { title: 'Analyse file', openLabel: 'Analyse' };
    const uri = from instanceof Uri ? from : (await window.showOpenDialog(options))?.[0];
    if (!uri || !areOnDisk([uri])) return;
    if (ARCHIVE_NAME.test(uri.path)) return commands.executeCommand(Commands.analyseBundle, uri);
    const status = await this.open(await shownAs(uri), 'unopened');
    if (!status?.recognised) return sayUnrecognised(uri, status);
    flash(`${nameOf(uri)}: ${problemCounts(status)}`);
    await commands.executeCommand(Commands.showView);
  }

  /** Reads a file, with progress and cancel. Its problems stay listed, and up to date, until it is closed. */
  private async open(uri: Uri, kind: 'tab' | 'unopened'): Promise<LogStatus | null> {
    const [key, document] = [uri.toString(), documentOf(uri)];
    if (!document || !replacesFile(document)) this.shown.set(key, this.shown.get(key) ?? kind);
    try {
      const read = (token: CancellationToken): Promise<LogStatus | null> =>
        this.server.request('openFile', { uri: key }, token);
      const status = await this.server.withProgress(`Reading ${nameOf(uri)}`, read, key);
      if (!status?.recognised) await this.close(uri);
      return status;
    } catch (error) {
      this.shown.delete(key);
      throw error;
    } finally {
      this.changed.fire();
    }
  }

  async close(uri: Uri): Promise<void> {
    if (!this.shown.delete(uri.toString())) return;
    await this.server.request('closeFile', { uri: uri.toString() });
    this.logs.forget(uri);
    this.changed.fire();
  }

  private followTabs(): void {
    const tabs = new Set(tabUris().map(String));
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
    const fileKind = isWanted ? await fileKindOf(uri) : undefined;
    if (fileKind !== 'large' && fileKind !== 'nul') return;
    if ((await fileHoldsLog(uri)) && this.examined.has(uri.toString()))
      await this.open(fileKind === 'nul' ? evidenceOf(uri) : uri, 'tab');
  }
}
