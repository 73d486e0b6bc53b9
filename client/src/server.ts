import type { CancellationToken, Event } from 'vscode';
import type { RequestType } from 'vscode-languageclient';
import type { LogStatus } from '../../server/src/protocol/editor';

/** The language server, as commands and views see it. */
export interface Server {
  /** Starts the server if it is not running yet. */
  request<P, R>(type: RequestType<P, R, void>, params: P, token?: CancellationToken): Promise<R>;
  /** A log has a new analysis. */
  readonly onAnalysed: Event<LogStatus>;
}
