// The commands that quick fixes run: they change the settings, or draft a rule.

import { ConfigurationTarget, Disposable, Uri, type WorkspaceConfiguration, window, workspace } from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import type { Severity } from '../../server/src/protocol/editor';
import { plainText } from '../../server/src/protocol/plain-text';
import { PROJECT_FOLDER } from '../../server/src/protocol/schemes';
import { activeLog, type LogPlace } from './active-log';
import { exists } from './detection';
import type { LanguageServer } from './language-server';
import { registerCommand, tell } from './messages';

export function registerQuickFixes(server: LanguageServer): Disposable {
  return Disposable.from(
    registerCommand(Commands.setSeverity, setSeverity),
    registerCommand(Commands.muteMessage, muteMessage),
    registerCommand(Commands.unmute, unmute),
    registerCommand(Commands.createRule, (uri, line = 0) =>
      createRule(server, typeof uri === 'string' ? { uri: Uri.parse(uri), line } : activeLog()),
    ),
  );
}

const settings = (): WorkspaceConfiguration => workspace.getConfiguration('infralog');

function offerUndo(done: string, undo: () => unknown): void {
  void window.showInformationMessage(plainText(done), 'Undo').then((choice) => choice && undo());
}

interface MutedMessage {
  readonly code: string;
  readonly message: string;
}

/** A workspace's list hides the user's, so it writes to the one that is in force. */
async function muteMessage(code: string, ...messages: string[]): Promise<void> {
  const muted = messages.map((message) => ({ code, message }));
  await writeMessages([...messagesWithout(muted), ...muted]);
  const subject = muted.length === 1 ? 'This message is' : 'These messages are';
  offerUndo(`${subject} muted in every log, through the setting infralog.mutedMessages.`, () =>
    writeMessages(messagesWithout(muted)),
  );
}

/** Lists every muted message and code, and brings back those that the user ticks. */
async function unmute(): Promise<void> {
  const severities = settings().get<Severities>('severities', {});
  const items = [
    ...mutedMessages().map((muted) => ({
      label: plainText(muted.message),
      description: plainText(muted.code),
      unmute: () => writeMessages(messagesWithout([muted])),
    })),
    ...Object.keys(severities)
      .filter((code) => severities[code] === 'off')
      .map((code) => ({ label: plainText(`Every ${code}`), unmute: () => unmuteCode(code) })),
  ];
  if (items.length === 0) return tell('Nothing is muted.');
  const options = { title: 'Unmute', placeHolder: 'Tick what should be reported again', canPickMany: true } as const;
  for (const item of (await window.showQuickPick(items, options)) ?? []) await item.unmute();
}

function mutedMessages(): MutedMessage[] {
  return settings().get<MutedMessage[]>('mutedMessages', []);
}

function messagesWithout(muted: readonly MutedMessage[]): MutedMessage[] {
  return mutedMessages().filter(
    (other) => !muted.some(({ code, message }) => other.code === code && other.message === message),
  );
}

function writeMessages(messages: readonly MutedMessage[]): Thenable<void> {
  const isShared = workspace.isTrusted && settings().inspect('mutedMessages')?.workspaceValue !== undefined;
  const target = isShared ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  return settings().update('mutedMessages', messages, target);
}

type Severities = Readonly<Record<string, Severity | 'off'>>;

/** Writes to the user's settings, unless the workspace's already rule on this code. */
async function setSeverity(code: string, severity: Severity | 'off'): Promise<void> {
  const isShared = workspace.isTrusted && written(ConfigurationTarget.Workspace)[code] !== undefined;
  const target = isShared ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  const before = written(target)[code];
  await write(target, code, severity);
  const done = severity === 'off' ? `${code} is muted` : `${code} is reported as ${severity}`;
  offerUndo(`${done} in every log, through the setting infralog.severities.`, () => write(target, code, before));
}

/** The user's settings and the workspace's may both mute it. */
async function unmuteCode(code: string): Promise<void> {
  for (const target of [ConfigurationTarget.Global, ConfigurationTarget.Workspace])
    if (written(target)[code] === 'off') await write(target, code, undefined);
}

function write(target: ConfigurationTarget, code: string, value: Severity | 'off' | undefined): Thenable<void> {
  return settings().update('severities', { ...written(target), [code]: value }, target);
}

function written(target: ConfigurationTarget): Severities {
  const levels = settings().inspect<Severities>('severities');
  return (target === ConfigurationTarget.Workspace ? levels?.workspaceValue : levels?.globalValue) ?? {};
}

/** The draft gets a file of its own, so that nothing that the team wrote is changed. */
async function createRule(server: LanguageServer, place: LogPlace | undefined): Promise<void> {
  const draft = place && (await server.request('ruleDraft', { uri: place.uri.toString(), line: place.line }));
  if (!place || !draft) return tell('Put the cursor on a line of a log that has words.');
  const folder = workspace.getWorkspaceFolder(place.uri) ?? workspace.workspaceFolders?.[0];
  if (!folder || !workspace.isTrusted) {
    await window.showTextDocument(await workspace.openTextDocument({ language: 'yaml', content: draft.text }));
    return tell(`To use this rule, save it in ${PROJECT_FOLDER}/ of a trusted folder.`);
  }
  const named = (suffix: string): Uri => Uri.joinPath(folder.uri, PROJECT_FOLDER, `${draft.name}${suffix}.yaml`);
  let file = named('');
  for (let number = 2; await exists(file); number++) file = named(`-${number}`);
  await workspace.fs.writeFile(file, new TextEncoder().encode(draft.text));
  await window.showTextDocument(file, { preview: false });
}
