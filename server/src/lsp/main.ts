import { tuneCompiler } from './compiler';
import { serveStdio } from './serve';

tuneCompiler();
serveStdio();
