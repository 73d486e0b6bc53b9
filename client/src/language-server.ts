import { CancellationError, EventEmitter, type TextDocument, window, workspace } from 'vscode';
import {
  CancellationToken,
  CodeLensRequest,
  DidChangeConfigurationNotification,
  LanguageClient,
  LSPErrorCodes,
  ResponseError,
  RevealOutputChannelOn,
  State,
  TransportKind,
} from 'vscode-languageclient/node';
import { HOVER_COMMANDS } from '../../server/src/protocol/commands';
import type { InitializationOptions, LogStatus, ReadProgress } from '../../server/src/protocol/editor';
import { plainText } from '../../server/src/protocol/plain-text';
import {
  AnalysedNotification,
  ConfiguredNotification,
  ReadProgressNotification,
  type Requests,
} from '../../server/src/protocol/requests';
import { isServed } from './active-log';
import { CANCELLABLE } from './messages';

/** The server's process, which is not started until a log or a command needs it. */
export class LanguageServer {
  private readonly analysed = new EventEmitter<LogStatus>();
  private readonly progress = new EventEmitter<ReadProgress>();
  private readonly opened = new EventEmitter<TextDocument>();
  private readonly lensesAsked = new EventEmitter<TextDocument>();
  private readonly restarted = new EventEmitter<void>();
  private readonly configured = new EventEmitter<void>();
  private client: LanguageClient | undefined;

  /** A log has a new analysis. */
  readonly onAnalysed = this.analysed.event;
  /** A document is being sent to the server: it is new, has become a log, or was open before the server started. */
  readonly onOpened = this.opened.event;
  readonly onLensesAsked = this.lensesAsked.event;
  /** The process ended and was started again. It has the open documents back, and nothing else. */
  readonly onRestarted = this.restarted.event;
  /** The rules or settings that it judges by have changed. */
  readonly onConfigured = this.configured.event;

  constructor(private readonly module: string) {}

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  async start(): Promise<LanguageClient> {
    this.client ??= this.createClient();
    await this.client.start();
    return this.client;
  }

  /** Starts the server if it is not running yet. */
  async request<Name extends keyof Requests>(
    name: Name,
    params: Parameters<Requests[Name]>[0],
    token: CancellationToken = CancellationToken.None,
  ): Promise<ReturnType<Requests[Name]>> {
    const client = await this.start();
    try {
      return await client.sendRequest(`infralog/${name}`, params, token);
    } catch (error) {
      if (!(error instanceof ResponseError)) throw error;
      // VS Code shows a command's error as a notification, and keeps quiet about a cancellation.
      throw error.code === LSPErrorCodes.RequestCancelled
        ? new CancellationError()
        : new Error(plainText(error.message));
    }
  }

  /** Runs a reading in a notification that counts its bytes and offers to cancel. Without a uri, it is of a bundle. */
  withProgress<T>(title: string, read: (token: CancellationToken) => Promise<T>, uri?: string): Thenable<T> {
    return window.withProgress({ title, ...CANCELLABLE }, (progress, token) => {
      let percent = 0;
      const listener = this.progress.event(({ uri: own, bytesRead, bytesInAll }) => {
        if (own !== uri) return;
        const before = percent;
        percent = bytesInAll ? (100 * bytesRead) / bytesInAll : 0;
        progress.report({ increment: percent - before || undefined, message: `${Math.round(bytesRead / 2 ** 20)} MB` });
      });
      return read(token).finally(() => listener.dispose());
    });
  }

  /** Sends the settings, and has the project folders read again. */
  async configure(): Promise<void> {
    const client = await this.start();
    await client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { infralog: settings(), trusted: workspace.isTrusted },
    });
  }

  /** Has VS Code ask for lenses again. */
  refreshLenses(document: TextDocument): void {
    this.client?.getFeature(CodeLensRequest.method).getProvider(document)?.onDidChangeCodeLensEmitter.fire();
  }

  async dispose(): Promise<void> {
    if (this.client?.isRunning()) await this.client.dispose();
  }

  private createClient(): LanguageClient {
    const client = new LanguageClient(
      'infralog',
      'Infralog',
      { module: this.module, transport: TransportKind.stdio },
      {
        documentSelector: [{ language: 'log' }],
        initializationOptions: (): InitializationOptions => ({
          ownClient: true,
          settings: settings(),
          trusted: workspace.isTrusted,
        }),
        markdown: { isTrusted: { enabledCommands: HOVER_COMMANDS } },
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          // A selector cannot leave a scheme out. The server answers null for a document that it was never sent.
          didOpen: async (document, next) => {
            if (!isServed(document.uri)) return;
            this.opened.fire(document);
            await next(document);
          },
          didChange: async (event, next) => (isServed(event.document.uri) ? next(event) : undefined),
          didClose: async (document, next) => (isServed(document.uri) ? next(document) : undefined),
          provideCodeLenses: (document, token, next) => {
            this.lensesAsked.fire(document);
            return next(document, token);
          },
        },
      },
    );
    client.onNotification(ReadProgressNotification, (progress) => this.progress.fire(progress));
    client.onNotification(AnalysedNotification, (status) => this.analysed.fire(status));
    client.onNotification(ConfiguredNotification, () => this.configured.fire());
    let starts = 0;
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running && ++starts > 1) this.restarted.fire();
    });
    return client;
  }
}

function settings(): unknown {
  return workspace.getConfiguration().get('infralog');
}
