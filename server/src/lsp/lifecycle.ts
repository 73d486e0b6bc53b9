import {
  type Connection,
  ErrorCodes,
  ExitNotification,
  InitializeRequest,
  Message,
  type MessageStrategy,
  RequestType,
  ResponseError,
} from 'vscode-languageserver';

type Stage = 'new' | 'initialized' | 'shut down';
type Next = Parameters<MessageStrategy['handleMessage']>[1];

/** A strategy cannot answer a request itself, so it passes one that is out of turn on as this. */
const OutOfTurnRequest = new RequestType<unknown, never, void>('infralog/outOfTurn');

/** LSP's order of `initialize`, work, `shutdown` and `exit`, which vscode-languageserver does not enforce. */
export class Lifecycle implements MessageStrategy {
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
