import { tuneCompiler } from '../host/compiler';
import { startThread } from '../host/threads/worker';
import { serveStdio } from './serve';

startThread(() => {
  tuneCompiler();
  serveStdio();
});
