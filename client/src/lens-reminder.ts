import { setTimeout as sleep } from 'node:timers/promises';
import { Disposable, type TextDocument, window } from 'vscode';
import { isLog } from './active-log';
import type { LanguageServer } from './language-server';

/** A reminder can be dropped as the first request was. They are few, as VS Code never asks where lenses are off. */
const WAITS_MS = [1000, 2000, 4000];

/**
 * VS Code waits 250 ms or more before it asks for lenses. If the editor loses the focus meanwhile, it does not ask until
 * the focus is back, so a user who opens a log and goes straight to its problems would see no verdict above it.
 */
export function remindOfLenses(server: LanguageServer): Disposable {
  const unasked = new WeakSet<TextDocument>();
  const isShown = (document: TextDocument): boolean =>
    window.visibleTextEditors.some((editor) => editor.document === document);

  async function remindUntilAsked(document: TextDocument): Promise<void> {
    unasked.add(document);
    for (const wait of WAITS_MS) {
      await sleep(wait);
      if (!unasked.has(document) || !isShown(document)) return;
      server.refreshLenses(document);
    }
  }

  return Disposable.from(
    server.onLensesAsked((document) => unasked.delete(document)),
    server.onOpened(remindUntilAsked),
    window.onDidChangeVisibleTextEditors((editors) => {
      for (const { document } of editors) if (isLog(document)) void remindUntilAsked(document);
    }),
  );
}
