import { commands, type Uri, window } from 'vscode';
import { Commands } from '../../../server/src/protocol/commands';
import { sayUnrecognised } from '../ask';
import { areOnDisk } from '../bundle/choose';
import type { DiskFiles } from '../disk-files';
import { flash, nameOf, problemCounts } from '../messages';
import { shownAs } from './go-to';

// must-gather.tar.gz  logs.tgz  capture.zip
const ARCHIVE_NAME = /\.(?:zip|tar(?:\.\w{2,3})?|tgz|txz|tbz2?|tzst)$/i;

/** Lists the problems of a file, compressed or not, without opening it. */
export async function analyseFile(files: DiskFiles, given?: Uri): Promise<void> {
  const uri = given ?? (await window.showOpenDialog({ title: 'Analyse file', openLabel: 'Analyse' }))?.[0];
  if (!uri || !areOnDisk([uri])) return;
  if (ARCHIVE_NAME.test(uri.path)) return commands.executeCommand(Commands.analyseBundle, uri);
  const status = await files.open(await shownAs(uri), 'unopened');
  if (!status?.recognised) return sayUnrecognised(uri, status);
  flash(`${nameOf(uri)}: ${problemCounts(status)}`);
  await commands.executeCommand('setContext', 'infralog.hasTree', true);
  await commands.executeCommand(Commands.showView);
}
