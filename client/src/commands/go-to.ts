import { commands, type TextDocument, type Uri, type ViewColumn } from 'vscode';
import type { Range } from 'vscode-languageclient';
import { GAP_SIGN } from '../../../server/src/protocol/bundle';
import { Commands } from '../../../server/src/protocol/commands';
import { EVIDENCE_SCHEME } from '../../../server/src/protocol/schemes';
import { documentOf } from '../active-log';
import { evidenceOf } from '../bundle/evidence';
import { natureOf } from '../file-sample';
import { reveal } from '../reveal';

/** The uri under which a log can be shown: a file that VS Code takes for binary is shown as evidence. */
export async function shownAs(uri: Uri): Promise<Uri> {
  const nature = documentOf(uri) ? 'document' : await natureOf(uri);
  return nature === 'packed' || nature === 'nul' ? evidenceOf(uri) : uri;
}

/** Goes to a place in a log. Where its document has no room for that line, that is an excerpt around it. */
export async function goTo(log: Uri, range: Range, column?: ViewColumn): Promise<void> {
  const uri = await shownAs(log);
  const { line } = range.start;
  await reveal(uri, range, column);
  const document = uri.scheme === EVIDENCE_SCHEME ? documentOf(uri) : undefined;
  if (!document || holds(document, line)) return;
  await commands.executeCommand(Commands.openExcerpt, { uri: uri.toString(), target: { kind: 'line', line } });
}

/** An empty line is left out if the last line with any text before it tells of a gap. */
function holds(document: TextDocument, line: number): boolean {
  let at = Math.min(line, document.lineCount - 1);
  while (at > 0 && document.lineAt(at).text === '') at--;
  return !document.lineAt(at).text.startsWith(GAP_SIGN);
}
