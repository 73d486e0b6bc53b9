import { on } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { WorkerMessage, WorkerSetup } from './pool';
import { runTask } from './task';

const PROGRESS_BYTES = 4e6;
const V8_FLAGS = [
  // The pass is a deep chain of small calls, which V8 would inline into each of their callers and so compile many times
  // over: on logs of varied lines that adds a fifth to the CPU time.
  '--max-inlined-bytecode-size-cumulative=150',
  // By default the heap may grow to four times what is live before it is collected.
  '--heap-growing-percent=100',
];

async function serve(port: MessagePort, options: WorkerSetup): Promise<void> {
  let bytesRead = 0;
  const send = (message: WorkerMessage): void => {
    port.postMessage(message);
    bytesRead = 0;
  };
  const onRead = (bytes: number): void => {
    bytesRead += bytes;
    if (bytesRead >= PROGRESS_BYTES) send({ bytesRead });
  };
  for await (const [task] of on(port, 'message')) {
    const readings = await runTask(task, options, onRead);
    send({ bytesRead, readings });
  }
}

/** Serves tasks if a pool has started this thread, and says whether it has. */
export function serveIfWorker(): boolean {
  if (!parentPort || !workerData?.isInfralogWorker) return false;
  void serve(parentPort, workerData);
  return true;
}

/**
 * Starts a front end on the main thread, and serves tasks on any other. So a front end's bundle is its own worker, and
 * the package holds no second copy of the engine.
 */
export function startThread(startFrontEnd: () => unknown): void {
  if (serveIfWorker()) return;
  // Chromium can freeze V8's flags, and to set one is then fatal.
  if (!process.versions.electron) setFlagsFromString(V8_FLAGS.join(' '));
  startFrontEnd();
}
