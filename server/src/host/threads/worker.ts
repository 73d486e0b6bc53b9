import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { readSettings } from '../../analysis/read-settings';
import type { WorkerMessage, WorkerSetup } from './messages';
import { runTask } from './task';

const PROGRESS_BYTES = 4e6;

async function serve(port: MessagePort, { keep, profiles, settings }: WorkerSetup): Promise<void> {
  const options = { keep, profiles, settings: readSettings(settings).settings };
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
    const outcome = await runTask(task, options, onRead);
    send({ bytesRead, outcome });
  }
}

/**
 * Opens a door on the main thread, and serves tasks on any other. So a door's bundle is its own worker, and the package
 * holds no second copy of the engine.
 */
export function startThread(openDoor: () => unknown): void {
  if (parentPort) void serve(parentPort, workerData);
  else openDoor();
}
