// How a request is answered, fails or is cancelled.
import { setImmediate } from 'node:timers/promises';
import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Pace } from '../features/pace';

/** The functions that answer some of the private requests. */
export type Handlers<Requests> = {
  readonly [Name in keyof Requests]: Requests[Name] extends (params: infer Params) => infer Result
    ? (params: Params, token: CancellationToken) => Result | Promise<Result>
    : never;
};

export function failed(message: string): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, message);
}

export function cancelled(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
}

/** Stops waiting when the request is cancelled. The work goes on, for whoever else waits for it. */
export function unlessCancelled<T>(work: Promise<T>, token?: CancellationToken): Promise<T> {
  return new Promise((resolve, reject) => {
    if (token?.isCancellationRequested) reject(cancelled());
    const listener = token?.onCancellationRequested(() => reject(cancelled()));
    work.then(resolve, reject).finally(() => listener?.dispose());
  });
}

/** Throws if the request is cancelled already. */
export function abortedBy(token: CancellationToken, controller: AbortController): AbortSignal {
  if (token.isCancellationRequested) throw cancelled();
  token.onCancellationRequested(() => controller.abort(cancelled()));
  return controller.signal;
}

const TURN_MS = 10;
/** Reading the clock costs more than most steps do. */
const STEPS_PER_LOOK = 128;

export function paceFor(token: CancellationToken): Pace {
  let steps = 0;
  let turnEnds = performance.now() + TURN_MS;
  return {
    isDue: () => ++steps % STEPS_PER_LOOK === 0 && performance.now() > turnEnds,
    async pause(): Promise<void> {
      await setImmediate();
      if (token.isCancellationRequested) throw cancelled();
      turnEnds = performance.now() + TURN_MS;
    },
  };
}
