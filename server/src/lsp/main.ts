import { startThread } from '../host/threads/worker';
import { tuneCompiler } from './compiler';
import { serveStdio } from './serve';

startThread(() => {
  tuneCompiler();
  serveStdio();
});
