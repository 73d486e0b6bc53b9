import { readFileSync } from 'node:fs';
import { CancellationTokenSource, Disposable, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import type { Dates, TimeRange } from '../../server/src/protocol/logged-time';
import { queryOfRange } from '../../server/src/protocol/query-text';
import type { MessageFromPage, MessageToPage, TimelineQuery } from '../../server/src/protocol/report';
import { pageOf } from '../../server/src/protocol/report-page';
import type { Recipe } from '../../server/src/protocol/views';
import { activeLog, askedLog } from './active-log';
import type { OpenBundle } from './bundle/open-bundle';
import { pickBundled } from './choose';
import type { LanguageServer } from './language-server';
import { nameOf, registerCommand, reportError } from './messages';
import { columnOf, goTo } from './navigation';
import { throttled } from './throttle';
import type { ViewDocuments } from './views/documents';

/** How often the page follows a log that grows. */
const REFRESH_MS = 2000;

interface ReportContext {
  readonly server: LanguageServer;
  readonly bundle: OpenBundle;
  readonly documents: ViewDocuments;
  readonly extension: Uri;
}

/** The report on a log, or without one, on the open bundle. It only passes messages between the server and the page. */
class ReportPanel {
  readonly panel: WebviewPanel;
  private query: TimelineQuery | undefined;
  /** Of the timeline that is drawn. */
  private dates: Dates = 'whole';
  private asking: CancellationTokenSource | undefined;
  private isLoaded = false;
  private wantsTimeline = false;
  private isClosed = false;

  constructor(
    private readonly context: ReportContext,
    private readonly log: Uri | undefined,
  ) {
    const { server, bundle, extension } = context;
    const title = `Report on ${log ? nameOf(log) : bundle.status?.title}`;
    this.panel = window.createWebviewPanel('infralog.report', title, log ? ViewColumn.Beside : ViewColumn.Active, {
      enableScripts: true,
      localResourceRoots: [],
      enableFindWidget: true,
      // The page keeps its place while a log covers it.
      retainContextWhenHidden: true,
    });
    const built = (name: string): string => readFileSync(Uri.joinPath(extension, 'dist', name).fsPath, 'utf8');
    this.panel.webview.html = pageOf({ script: built('report-page.js'), style: built('report-page.css') });
    this.panel.webview.onDidReceiveMessage((message: MessageFromPage) => this.receive(message).catch(reportError));

    const refresh = throttled(REFRESH_MS, () => !this.isClosed && this.panel.visible && void this.refresh());
    const following = server.onAnalysed(({ uri }) => uri === log?.toString() && refresh());
    this.panel.onDidChangeViewState(() => log && refresh());
    this.panel.onDidDispose(() => {
      following.dispose();
      this.asking?.cancel();
      this.isClosed = true;
    });
  }

  showTimeline(): void {
    this.wantsTimeline = !this.isLoaded;
    if (this.isLoaded) this.post({ kind: 'showTimeline' });
  }

  private async receive(message: MessageFromPage): Promise<void> {
    const { documents } = this.context;
    switch (message.kind) {
      case 'ready':
        await this.refresh();
        this.isLoaded = true;
        return this.wantsTimeline ? this.showTimeline() : undefined;
      case 'query':
        return this.ask(message.query);
      case 'reveal': {
        const log = message.uri === undefined ? this.log : Uri.parse(message.uri);
        return log && goTo(log, message.range, this.columnFor(log));
      }
      case 'filter':
        return documents.open({ ...message, kind: 'focus', context: 0 }, { viewColumn: this.columnFor(this.log) });
      case 'focus': {
        const recipe = await this.recipeFor(message.range);
        return recipe && documents.open(recipe, { viewColumn: this.columnFor(this.log) });
      }
    }
  }

  /** Never the report's own, so that it stays in sight. */
  private columnFor(log: Uri | undefined): ViewColumn {
    const columns = [log && columnOf(log), ...window.tabGroups.all.map(({ viewColumn }) => viewColumn)];
    return columns.find((column) => column !== undefined && column !== this.panel.viewColumn) ?? ViewColumn.Beside;
  }

  /** Undefined if the user thinks better of it. */
  private async recipeFor(range: TimeRange): Promise<Recipe | undefined> {
    if (this.log)
      return { kind: 'focus', uri: this.log.toString(), query: queryOfRange(range, this.dates), context: 0 };
    const { status } = this.context.bundle;
    const uris = status && (await pickBundled(status));
    return uris?.length ? { kind: 'merged', uris: uris.map(String), range } : undefined;
  }

  async refresh(): Promise<void> {
    try {
      const markup = await this.context.server.request('report', { uri: this.log?.toString() });
      this.post(
        markup === null ? { kind: 'notice', text: 'There is no log to report on.' } : { kind: 'report', markup },
      );
      if (this.query) void this.ask(this.query);
    } catch (error) {
      this.post({ kind: 'notice', text: error instanceof Error ? error.message : String(error) });
    }
  }

  /** Only the newest query is answered. */
  private async ask(query: TimelineQuery): Promise<void> {
    this.query = query;
    this.asking?.cancel();
    this.asking = new CancellationTokenSource();
    const { token } = this.asking;
    try {
      const timeline = await this.context.server.request('timeline', { ...query, uri: this.log?.toString() }, token);
      if (token.isCancellationRequested) return;
      this.dates = timeline?.dates ?? this.dates;
      this.post({ kind: 'timeline', timeline });
    } catch (error) {
      reportError(error);
    }
  }

  private post(message: MessageToPage): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }
}

export function registerReport(context: ReportContext): Disposable {
  const { server, bundle } = context;
  /** By the uri of the log; the bundle's has none. */
  const panels = new Map<string | undefined, ReportPanel>();
  let reported = bundle.uris;

  function open(log: Uri | undefined): ReportPanel {
    const key = log?.toString();
    const known = panels.get(key);
    known?.panel.reveal();
    if (known) return known;
    const report = new ReportPanel(context, log);
    panels.set(key, report);
    report.panel.onDidDispose(() => panels.delete(key));
    return report;
  }

  async function showTimeline(from: unknown): Promise<void> {
    const log = await askedLog(server, from);
    if (log) open(log.uri).showTimeline();
  }

  async function showReport(from: unknown): Promise<void> {
    if (bundle.status && !(from instanceof Uri) && !activeLog()) return void open(undefined);
    const log = await askedLog(server, from);
    const status = log && (await server.request('status', { uri: log.uri.toString() }));
    if (log) open(status?.isBundled ? undefined : log.uri);
  }

  return Disposable.from(
    registerCommand(Commands.showReport, showReport),
    registerCommand(Commands.showBundleReport, () => void (bundle.status && open(undefined))),
    registerCommand(Commands.showTimeline, showTimeline),
    registerCommand(Commands.showBundleTimeline, () => bundle.status && open(undefined).showTimeline()),
    // The same bundle, analysed again, keeps its page and the reader's place in it.
    bundle.onDidChange(() => {
      if (bundle.uris !== reported) panels.get(undefined)?.panel.dispose();
      else panels.get(undefined)?.refresh();
      reported = bundle.uris;
    }),
  );
}
