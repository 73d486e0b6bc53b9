import { ConfigurationTarget, window, workspace } from 'vscode';
import type { Severity } from '../../../server/src/protocol/editor';
import { plainText } from '../../../server/src/protocol/plain-text';

type Severities = Readonly<Record<string, Severity | 'off'>>;

/** Writes to the user's settings, unless the workspace's already rule on this code. */
export async function setSeverity(code: string, severity: Severity | 'off'): Promise<void> {
  const isShared = workspace.isTrusted && written(ConfigurationTarget.Workspace)[code] !== undefined;
  const target = isShared ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  const before = written(target)[code];
  await write(target, code, severity);
  const done = severity === 'off' ? `${code} is muted` : `${code} is reported as ${severity}`;
  const message = plainText(`${done} in every log, through the setting infralog.severities.`);
  void window.showInformationMessage(message, 'Undo').then((choice) => choice && write(target, code, before));
}

/** The user's settings and the workspace's may both mute it. */
export async function unmuteCode(code: string): Promise<void> {
  for (const target of [ConfigurationTarget.Global, ConfigurationTarget.Workspace])
    if (written(target)[code] === 'off') await write(target, code, undefined);
}

function write(target: ConfigurationTarget, code: string, value: Severity | 'off' | undefined): Thenable<void> {
  return workspace.getConfiguration('infralog').update('severities', { ...written(target), [code]: value }, target);
}

function written(target: ConfigurationTarget): Severities {
  const levels = workspace.getConfiguration('infralog').inspect<Severities>('severities');
  return (target === ConfigurationTarget.Workspace ? levels?.workspaceValue : levels?.globalValue) ?? {};
}
