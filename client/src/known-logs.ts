import { commands, type Disposable, EventEmitter, Uri, window, workspace } from 'vscode';
import type { LogStatus } from '../../server/src/protocol/editor';
import { isDerived, isEvidence } from '../../server/src/protocol/schemes';
import { activeLog, documentOf, tabUris } from './active-log';
import type { LanguageServer } from './language-server';

/** What the server last said of each log, and which of them the user is looking at. */
export class KnownLogs {
  private readonly statuses = new Map<string, LogStatus>();
  private readonly changed = new EventEmitter<void>();
  /** The logs that have been active, the latest last. */
  private visited: string[] = [];
  private seen: readonly (LogStatus | undefined)[] = [];

  readonly onDidChange = this.changed.event;

  constructor(server: LanguageServer, subscriptions: Disposable[]) {
    subscriptions.push(
      server.onAnalysed((status) => {
        this.statuses.set(status.uri, status);
        this.update();
      }),
      // Evidence may still be listed as a file that was analysed unopened.
      workspace.onDidCloseTextDocument(({ uri }) => isEvidence(uri.toString()) || this.forget(uri)),
      window.onDidChangeActiveTextEditor(() => this.update()),
      window.tabGroups.onDidChangeTabs(() => this.update()),
      window.tabGroups.onDidChangeTabGroups(() => this.update()),
    );
  }

  /** The log in the active tab, if anything was recognised in it. */
  get active(): LogStatus | undefined {
    const status = this.statuses.get(activeLog()?.uri.toString() ?? '');
    return status?.recognised ? status : undefined;
  }

  /** The same, or while a decoded body or the timeline is active, the log that was before. */
  get current(): LogStatus | undefined {
    const status = this.statuses.get(this.visited.at(-1) ?? '');
    return status?.recognised ? status : undefined;
  }

  statusOf(uri: string): LogStatus | undefined {
    return this.statuses.get(uri);
  }

  forget(uri: Uri): void {
    if (!this.statuses.delete(uri.toString())) return;
    this.visited = this.visited.filter((other) => other !== uri.toString());
    this.update();
  }

  /** A log that is read from disk is looked at through excerpts, and its tree is the way to the next one. */
  private isWindowOnCurrent(uri: string): boolean {
    const current = this.visited.at(-1);
    return isDerived(uri) && current !== undefined && !documentOf(Uri.parse(current));
  }

  private update(): void {
    const tabs = new Set(tabUris().map(String));
    this.visited = this.visited.filter((other) => tabs.has(other));
    const uri = activeLog()?.uri.toString();
    if (uri && this.statuses.has(uri) && !this.isWindowOnCurrent(uri))
      this.visited = [...this.visited.filter((other) => other !== uri), uri];
    const { active, current, seen } = this;
    this.seen = [active, current];
    if (active === seen[0] && current === seen[1]) return;
    void commands.executeCommand('setContext', 'infralog.recognised', active !== undefined);
    void commands.executeCommand('setContext', 'infralog.hasJobs', (active?.jobs ?? 0) > 0);
    void commands.executeCommand('setContext', 'infralog.hasBodies', (active?.bodies ?? 0) > 0);
    this.changed.fire();
  }
}
