import { Uri, window, workspace } from 'vscode';
import type { RedactedBundle } from '../../../server/src/protocol/bundle';
import { plainText } from '../../../server/src/protocol/plain-text';
import { ALIAS_WORD_RULE, isAliasWord } from '../../../server/src/protocol/redaction';
import { areOnDisk, BUNDLE_KINDS, choosePaths } from '../choose';
import type { LanguageServer } from '../language-server';
import { nameOf } from '../messages';
import type { OpenBundle } from './open-bundle';

const title = 'Save redacted bundle';
const MAP = 'infralog-aliases.json';
const SHOW_LEFT_OUT = 'Show what was left out';
const MODES = [
  { label: 'Secrets only', detail: 'Names and addresses stay.', mode: 'secrets' },
  { label: 'With aliases', detail: 'Also replaces hosts, domains, addresses and user names.', mode: 'aliases' },
  {
    label: 'With aliases, and keep their table',
    detail: `In ${MAP} beside the copy, so that a later bundle gets the same aliases. Do not share that file.`,
    mode: 'map',
  },
] as const;

const wordsIn = (text: string): string[] => text.split(',').flatMap((word) => word.trim() || []);

/** `clicked` comes from the Explorer. */
export async function saveRedacted(server: LanguageServer, bundle: OpenBundle, clicked?: unknown): Promise<void> {
  const open = (bundle.uris ?? []).map((uri) => ({ label: nameOf(uri), description: 'the open incident', uri }));
  const [source, ...others] =
    clicked instanceof Uri
      ? [clicked]
      : ((await choosePaths([...open, ...BUNDLE_KINDS], { title, openLabel: 'Redact' })) ?? []);
  if (others.length > 0) return void window.showErrorMessage('Choose one folder or archive at a time.');
  if (!source || !areOnDisk([source])) return;
  const { mode } = (await window.showQuickPick(MODES, { title, ignoreFocusOut: true })) ?? {};
  if (!mode) return;
  const words =
    mode === 'secrets'
      ? ''
      : await window.showInputBox({
          title,
          prompt: "Other words to replace, such as a company's name, with commas between them. May be empty.",
          ignoreFocusOut: true,
          validateInput: (text) => (wordsIn(text).every(isAliasWord) ? undefined : ALIAS_WORD_RULE),
        });
  if (words === undefined) return;
  // The bundle's own name often holds that of its host.
  const defaultUri = Uri.joinPath(source, '..', 'redacted.tar.gz');
  const output = await window.showSaveDialog({ title: `${title} as a .tar.gz, a .zip or a folder`, defaultUri });
  if (!output || !areOnDisk([output])) return;
  const map = mode === 'map' ? Uri.joinPath(output, '..', MAP).toString() : undefined;
  const aliases = mode === 'secrets' ? undefined : { words: wordsIn(words), map };
  const saved = await server.withProgress(`Redacting ${nameOf(source)}`, (token) =>
    server.request('redactBundle', { uri: source.toString(), output: output.toString(), aliases }, token),
  );
  void showAccount(saved);
}

async function showAccount({ account, leftOut }: RedactedBundle): Promise<void> {
  const offers = leftOut.length > 0 ? [SHOW_LEFT_OUT] : [];
  if (!(await window.showInformationMessage(plainText(account), ...offers))) return;
  await window.showTextDocument(
    await workspace.openTextDocument({ content: leftOut.join('\n'), language: 'plaintext' }),
  );
}
