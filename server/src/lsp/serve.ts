import {
  ErrorCodes,
  ExitNotification,
  InitializeRequest,
  Message,
  type MessageStrategy,
  RequestType,
  ResponseError,
} from 'vscode-languageserver';
import { type Connection, type ConnectionOptions, createConnection } from 'vscode-languageserver/node';
import type { Requests } from '../protocol/requests';
import { bundleRequests } from './bundle-requests';
import { capabilitiesFor } from './capabilities';
import type { Handlers } from './handlers';
import { logRequests } from './log-requests';
import { Session } from './session';
import { registerDisplayRequests, registerNavigationRequests } from './standard-requests';
import { pathOf } from './uris';
import { viewRequests } from './view-requests';

type Stage = 'new' | 'initialized' | 'shut down';
type Next = Parameters<MessageStrategy['handleMessage']>[1];

/** A strategy cannot answer a request itself, so it passes one that is out of turn on as this. */
const OutOfTurnRequest = new RequestType<unknown, never, void>('infralog/outOfTurn');

/** LSP's order of `initialize`, work, `shutdown` and `exit`, which vscode-languageserver does not enforce. */
class Lifecycle implements MessageStrategy {
  stage: Stage = 'new';

  handleMessage(message: Message, next: Next): ReturnType<Next> {
    if (Message.isRequest(message) && !this.allows(message.method)) {
      const refused = { ...message, method: OutOfTurnRequest.method, params: {} };
      return next(refused);
    }
    if (!Message.isNotification(message) || this.allows(message.method)) return next(message);
  }

  refuseOn(connection: Connection): void {
    connection.onRequest(OutOfTurnRequest, () =>
      this.stage === 'new'
        ? new ResponseError(ErrorCodes.ServerNotInitialized, 'The server is not initialized yet.')
        : new ResponseError(ErrorCodes.InvalidRequest, `The server is already ${this.stage}.`),
    );
  }

  private allows(method: string): boolean {
    if (method === ExitNotification.method) return true;
    return this.stage === (method === InitializeRequest.method ? 'new' : 'initialized');
  }
}

/** Answers a client until it leaves. A handler that throws fails its own request and no other. */
export function serve(connect: (options: ConnectionOptions) => Connection): void {
  const lifecycle = new Lifecycle();
  const connection = connect({ messageStrategy: lifecycle });
  lifecycle.refuseOn(connection);
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    followDocuments(connection, session);
    followWorkspace(connection, session);
    registerDisplayRequests(connection, session);
    registerNavigationRequests(connection, session);
    const handlers: Handlers<Requests> = {
      ...logRequests(session),
      ...viewRequests(session),
      ...bundleRequests(session),
    };
    for (const [name, handler] of Object.entries(handlers))
      connection.onRequest<unknown, void>(`infralog/${name}`, handler);
    connection.onShutdown(() => {
      lifecycle.stage = 'shut down';
      session.dispose();
    });
    lifecycle.stage = 'initialized';
    return { capabilities: capabilitiesFor(session.client), serverInfo: { name: 'Infralog' } };
  });
  connection.listen();
}

export function serveStdio(): void {
  // A fault in background work must not cost the user the analyses of every other log.
  process.on('unhandledRejection', (error) => console.error(error));
  serve((options) => createConnection(process.stdin, process.stdout, options));
}

function followDocuments(connection: Connection, session: Session): void {
  const { store, index } = session;
  connection.onDidOpenTextDocument(({ textDocument }) => session.openDocument(textDocument));
  connection.onDidChangeTextDocument((params) => store.changeDocument(params));
  connection.onDidCloseTextDocument(({ textDocument }) => {
    store.closeDocument(textDocument.uri);
    index.expire();
  });
}

function followWorkspace(connection: Connection, session: Session): void {
  const { client, index, notifier } = session;

  /** Some clients push their settings, and others only say that they changed. */
  async function configure(pushed: unknown): Promise<void> {
    const section = pushed ?? (client.servesSettings ? await connection.workspace.getConfiguration('infralog') : null);
    session.configure(section ?? undefined);
  }
  const onSettings = (pushed?: unknown): void => {
    configure(pushed).catch((error) => notifier.failed(error));
  };

  connection.onDidChangeConfiguration(({ settings }) => {
    session.configuration.isTrusted ||= settings?.trusted === true;
    onSettings(settings?.infralog);
  });
  connection.onDidChangeWatchedFiles(() => session.configure());
  connection.onInitialized(() => {
    onSettings();
    if (!client.reportsFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = removed.map(({ uri }) => pathOf(uri));
      index.folders = [
        ...index.folders.filter((folder) => !gone.includes(folder)),
        ...added.flatMap(({ uri }) => pathOf(uri) ?? []),
      ];
      session.configure();
    });
  });
}
