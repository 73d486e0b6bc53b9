import { env, type Uri } from 'vscode';
import { SummaryRequest } from '../../../server/src/protocol/editor';
import { askedLog } from '../ask';
import { flash } from '../messages';
import type { Server } from '../server';

export async function copySummary(server: Server, uri?: Uri): Promise<void> {
  const log = await askedLog(server, uri);
  if (log) await putSummary(await server.request(SummaryRequest, { uri: log.uri.toString() }));
}

export async function putSummary(summary: string | null): Promise<void> {
  if (!summary) return;
  await env.clipboard.writeText(summary);
  flash('Copied a redacted summary. Read it before you post it.');
}

export async function copyCommand(command: string): Promise<void> {
  await env.clipboard.writeText(command);
  flash('Copied the command');
}
