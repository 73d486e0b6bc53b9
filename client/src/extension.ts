import type { ExtensionContext } from 'vscode';
import { registerBodies } from './bodies';
import { registerBundle } from './bundle/commands';
import { serveEvidence } from './bundle/evidence';
import { OpenBundle } from './bundle/open-bundle';
import { markOccurrences, remindOfLenses } from './decorations';
import { detectLogs, followProject } from './detection';
import { DiskFiles } from './disk-files';
import { Follower } from './follow';
import { registerGoToJid } from './go-to-jid';
import { KnownLogs } from './known-logs';
import { LanguageServer } from './language-server';
import { registerMcpServer } from './mcp-server';
import { registerNavigation } from './navigation';
import { registerQuickFixes } from './quick-fixes';
import { registerReport } from './report';
import { showMuted, showStatus } from './status-bar';
import { registerRowCommands, showTree } from './tree-view';
import { registerViews } from './views/commands';
import { ViewDocuments } from './views/documents';
import { registerWalkthrough } from './walkthrough';

let running: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
  const { subscriptions, workspaceState, extensionUri } = context;
  const server = new LanguageServer(context.asAbsolutePath('dist/server.js'));
  const logs = new KnownLogs(server, subscriptions);
  const files = new DiskFiles(server, logs, subscriptions);
  const bundle = new OpenBundle(server, workspaceState, subscriptions);
  const documents = new ViewDocuments(server, subscriptions);
  running = server;
  subscriptions.push(
    serveEvidence(server),
    registerBundle(server, bundle, documents),
    registerNavigation(server),
    registerGoToJid(server),
    registerQuickFixes(server),
    registerRowCommands(server),
    registerBodies(server),
    registerViews(server, bundle, documents, workspaceState),
    registerReport({ server, bundle, documents, extension: extensionUri }),
    registerWalkthrough(context, server),
    registerMcpServer(context),
    new Follower(files),
    showTree(server, logs, files, bundle),
    showStatus(logs),
    showMuted(logs, bundle),
    markOccurrences(server, logs),
    remindOfLenses(server),
    detectLogs(server, workspaceState),
    followProject(server),
  );
}

/** VS Code waits for this, as it does not for a subscription, so the server can remove its temporary files. */
export async function deactivate(): Promise<void> {
  await running?.dispose();
}
