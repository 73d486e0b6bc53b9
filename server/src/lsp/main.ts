import { startThread } from '../host/threads/worker';
import { tuneV8 } from '../host/tune-v8';
import { serveStdio } from './serve';

startThread(() => {
  tuneV8();
  serveStdio();
});
