import { CancellationError, Disposable, EventEmitter, type TextDocument, Uri, workspace } from 'vscode';
import { EVIDENCE_SCHEME, isEvidence } from '../../../server/src/protocol/schemes';
import { giveLogLanguage } from '../active-log';
import type { LanguageServer } from '../language-server';
import { nameOf, withNoticeIfSlow } from '../messages';
import { throttled } from '../throttle';

/** How often a document follows a file that grows; each time it is sent whole. */
const REFRESH_MS = 5000;

export const evidenceOf = (file: Uri): Uri => file.with({ scheme: EVIDENCE_SCHEME });

/** VS Code calls any failure of a provider "an unexpected error", so the document itself says what is wrong. */
function explain(error: unknown): string {
  if (error instanceof CancellationError || !(error instanceof Error)) throw error;
  return `This log cannot be shown: ${error.message}`;
}

/** Serves logs as the server reads them: unpacked, read-only, and never taken for binary. */
export function serveEvidence(server: LanguageServer): Disposable {
  const changed = new EventEmitter<Uri>();
  const lineCounts = new Map<string, number>();
  const named = new WeakSet<TextDocument>();

  const stale = new Set<string>();
  const refresh = throttled(REFRESH_MS, () => {
    for (const uri of stale) changed.fire(Uri.parse(uri));
    stale.clear();
  });

  /** Whatever its name ends in; but only once, since the user may choose another language. */
  function makeLog(document: TextDocument): void {
    if (document.uri.scheme !== EVIDENCE_SCHEME || named.has(document)) return;
    named.add(document);
    if (document.languageId !== 'log') giveLogLanguage(document);
  }

  return Disposable.from(
    changed,
    workspace.registerTextDocumentContentProvider(EVIDENCE_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri) =>
        withNoticeIfSlow(`Reading ${nameOf(uri)}`, (token) =>
          server.request('evidence', { uri: uri.toString() }, token),
        ).catch(explain),
    }),
    workspace.onDidOpenTextDocument(makeLog),
    server.onAnalysed(({ uri, lineCount }) => {
      if (!isEvidence(uri)) return;
      if (lineCount !== (lineCounts.get(uri) ?? lineCount)) {
        stale.add(uri);
        refresh();
      }
      lineCounts.set(uri, lineCount);
    }),
  );
}
