import {
  CancellationToken,
  type Connection,
  type InitializeParams,
  type TextDocumentItem,
} from 'vscode-languageserver';
import type { Log } from '../analysis/log';
import type { Bundle } from '../features/incident/bundle';
import type { Judgement } from '../features/incident/judgement';
import type { LogJobs } from '../features/jobs/salt-logs';
import { isDerived } from '../protocol/schemes';
import { type ClientTraits, optionsOf, traitsOf } from './capabilities';
import { Configuration } from './configuration';
import { cancelled, unlessCancelled } from './handlers';
import { Judge } from './judge';
import { LogStore } from './log-store';
import { Notifier } from './notifier';
import { nameOf, pathOf } from './uris';
import { WorkspaceIndex } from './workspace-index';

/** The state of one connection, from `initialize` on. */
export class Session {
  readonly client: ClientTraits;
  readonly notifier: Notifier;
  readonly store: LogStore;
  readonly index: WorkspaceIndex;
  readonly judge = new Judge();
  readonly configuration: Configuration;
  private reading: AbortController | undefined;

  constructor(connection: Connection, params: InitializeParams) {
    this.client = traitsOf(params);
    this.notifier = new Notifier(connection, this.client, this.judge);
    const { settings, trusted } = optionsOf(params);
    this.configuration = new Configuration(this.notifier, settings, trusted === true);
    const roots = params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []);
    const folders = roots.flatMap((uri) => pathOf(uri) ?? []);
    this.configuration.update(folders);
    this.store = new LogStore(this.configuration.settings, this.notifier);
    this.index = new WorkspaceIndex(folders, {
      isOpen: (path) => [...this.store.shown().keys()].some((uri) => pathOf(uri) === path),
      progress: () => connection.window.createWorkDoneProgress(),
      limited: (note) => this.notifier.showOnce(null, note),
      failed: (error) => this.notifier.failed(error),
    });
  }

  /** One bundle is read at a time, so this ends the reading before it. */
  startReading(): AbortController {
    this.stopReading();
    this.reading = new AbortController();
    return this.reading;
  }

  stopReading(): void {
    this.reading?.abort(cancelled());
  }

  /** Replaces the open bundle, and says again all that depends on it. */
  showBundle(bundle: Bundle | undefined): void {
    const before = this.judge.bundle;
    this.judge.bundle = bundle;
    this.notifier.bundleReplaced(before, bundle);
    for (const [uri, log] of this.store.shown()) if (log) this.notifier.analysed(uri, log);
    this.notifier.rejudged();
  }

  /** Also reads the workspace's project folders again. */
  configure(section?: unknown): void {
    const hasChanged = this.configuration.update(this.index.folders, section);
    this.configuration.flagMistakes();
    if (!hasChanged) return;
    this.store.configure(this.configuration.settings);
    this.notifier.configured();
    this.notifier.rejudged();
  }

  /** Starts on the workspace's logs as soon as a Salt log is opened, so that the first hover on a jid knows them. */
  openDocument(document: TextDocumentItem): void {
    this.store.openDocument(document);
    // A failed analysis is reported by the document itself.
    this.answer(document.uri, CancellationToken.None, () => null).catch(() => {});
  }

  /** Runs a feature on a log. Null for one in which nothing was recognised, so that the editor's own behaviour stays. */
  async answer<R>(
    uri: string,
    token: CancellationToken,
    feature: (log: Log, judgement: Judgement) => R | Promise<R>,
  ): Promise<R | null> {
    const log = await this.store.get(uri, token);
    if (!log?.analysis.recognised) return null;
    if (log.analysis.jidMentions.length > 0) void this.index.freshen();
    return feature(log, this.judge.of(uri, log));
  }

  saltLog(uri: string, { analysis }: Log): LogJobs {
    const member = this.judge.memberAt(uri);
    const name = (member && this.judge.bundle?.shorten(member.path)) ?? nameOf(uri, this.index.folders);
    return { uri, name, jobs: analysis.jobs, jidMentions: analysis.jidMentions };
  }

  /** The given log, the others that are open, the bundle's, and those indexed so far. Views repeat other logs, so they are left out. */
  saltLogs(first: string | null): LogJobs[] {
    const shown = [...this.store.shown()]
      .filter(([uri]) => uri === first || !isDerived(uri))
      .sort(([a], [b]) => Number(b === first) - Number(a === first))
      .flatMap(([uri, log]) => (log ? [this.saltLog(uri, log)] : []));
    const { bundle } = this.judge;
    const bundled = [...(bundle?.logs.values() ?? [])].flatMap(({ path, jobs, jidMentions }) =>
      bundle && jobs.length + jidMentions.length > 0
        ? { uri: bundle.uriOf(path), name: bundle.shorten(path), jobs, jidMentions }
        : [],
    );
    const byFile = new Map<string, LogJobs>();
    for (const log of [...shown, ...bundled, ...this.index.logs()]) {
      const file = pathOf(log.uri) ?? log.uri;
      if (!byFile.has(file)) byFile.set(file, log);
    }
    return [...byFile.values()];
  }

  /** The same, once the index has read what changed. For Go to Definition, which is asked at a mouse move, recently will do. */
  async allSaltLogs(first: string | null, asOf: 'now' | 'recently', token: CancellationToken): Promise<LogJobs[]> {
    await unlessCancelled(asOf === 'now' ? this.index.refresh() : this.index.freshen(), token);
    return this.saltLogs(first);
  }

  dispose(): void {
    this.stopReading();
    this.index.dispose();
    this.store.dispose();
  }
}
