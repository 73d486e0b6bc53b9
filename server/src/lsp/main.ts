import { startThread } from '../host/threads/worker';
import { serveMcp } from '../mcp/tools';
import { serveStdio } from './serve';

// The extension has no command line, and a second copy of the engine would not fit in its package. So it starts the
// MCP server as `server.js mcp ROOT…`.
const [command, ...roots] = process.argv.slice(2);

startThread(command === 'mcp' ? () => serveMcp(roots) : serveStdio);
