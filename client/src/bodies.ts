// Decoding, comparing and folding bodies, and the redacted copy of a log.

import { commands, Disposable, EventEmitter, env, Uri, ViewColumn, window, workspace } from 'vscode';
import type { BodyDocument, BodyPlace, Notation, RedactedCopy, Refusal } from '../../server/src/protocol/bodies';
import { Commands } from '../../server/src/protocol/commands';
import { plainText } from '../../server/src/protocol/plain-text';
import { Schemes } from '../../server/src/protocol/schemes';
import { askedLog, documentOf, lengthOf, meantLog } from './active-log';
import type { LanguageServer } from './language-server';
import { flash, nameOf, OPEN_A_LOG, plural, registerCommand, tell, withNoticeIfSlow } from './messages';
import { openTab } from './navigation';

const GONE = 'This view was made from a log in an earlier window. Run its command on the log again.\n';
const NOTHING = 'Put the cursor on a body in a log, or select a hexdump, hex or base64.';
const NONE = 'This log holds no request or response body. client-go logs them from -v=8 up.';
const NONE_COMPARABLE = 'No object appears in more than one body of this log.';
const COPY = 'Copy all';
const SAVE = 'Save as…';
/** Past either of these VS Code turns folding off. */
const MOST_LINES = 300_000;
const MOST_CHARACTERS = 20 * 1024 * 1024;

/** A lens or a link passes a place; a menu passes the document; the palette passes nothing. */
type PlaceArguments = [uri?: unknown, line?: unknown, character?: unknown];

function givenPlace([uri, line, character]: PlaceArguments): BodyPlace | undefined {
  if (typeof uri !== 'string' || typeof line !== 'number') return undefined;
  return { uri, line, character: typeof character === 'number' ? character : 0 };
}

function cursorPlace([from]: PlaceArguments): BodyPlace | undefined {
  const log = meantLog(from);
  const editor = window.activeTextEditor;
  const character = editor?.document.uri.toString() === log?.uri.toString() ? editor?.selection.active.character : 0;
  return log && { uri: log.uri.toString(), line: log.line, character };
}

export function registerBodies(server: LanguageServer): Disposable {
  /** What the server made, until its tab closes. Nothing is written to disk. */
  const texts = new Map<string, string>();
  const changed = new EventEmitter<Uri>();
  const provider = {
    onDidChange: changed.event,
    provideTextDocumentContent: (uri: Uri) => texts.get(uri.toString()) ?? GONE,
  };

  /** The same name and origin give the same tab. The name's extension chooses the language. */
  function serve(scheme: string, fileName: string, origin: string, text: string): Uri {
    const uri = Uri.from({ scheme, path: `/${fileName}`, query: origin });
    texts.set(uri.toString(), text);
    changed.fire(uri);
    return uri;
  }

  /** Opens beside the log the given body; else the selection, the body at the cursor, or one that the user picks. */
  async function decode(notation: Notation, args: PlaceArguments): Promise<void> {
    async function show(result: BodyDocument | Refusal | null, origin: string): Promise<void> {
      if (!result || 'refusal' in result) return tell(result?.refusal ?? NOTHING);
      // JSON has comments here, which say where it came from and where it was cut.
      const uri = serve(Schemes.body, `${result.name}.${notation === 'json' ? 'jsonc' : 'yaml'}`, origin, result.text);
      await openTab(uri, { viewColumn: ViewColumn.Beside, preview: true });
    }

    const given = givenPlace(args);
    const editor = given ? undefined : window.activeTextEditor;
    const text = editor?.document.getText(editor.selection);
    const selected = text ? await server.request('decodeSelection', { text, notation }) : null;
    const place = given ?? cursorPlace(args);
    if (!place || (selected && 'text' in selected)) return show(selected, String(editor?.document.uri));
    // A selection that is no object may be just a word or a few rows of the body that is meant.
    const here = (await server.request('decodeBody', { ...place, notation })) ?? selected;
    if (here || given) return show(here, place.uri);
    const picked = await pickBody(server, place, false);
    if (picked) await show(await server.request('decodeBody', { ...picked, notation }), place.uri);
  }

  /** Opens VS Code's diff of a body against the last one of the same object. */
  async function compare(...args: PlaceArguments): Promise<void> {
    const place = givenPlace(args) ?? cursorPlace(args);
    if (!place) return tell(OPEN_A_LOG);
    const here = await server.request('compareBody', place);
    const picked = here ? undefined : await pickBody(server, place, true);
    const comparison = picked ? await server.request('compareBody', picked) : here;
    if (!comparison) return;
    if ('refusal' in comparison) return tell(comparison.refusal);
    const { before, after, title } = comparison;
    const sides = [before, after].map(({ name, text }) => serve(Schemes.body, `${name}.yaml`, place.uri, text));
    await commands.executeCommand('vscode.diff', ...sides, title, { viewColumn: ViewColumn.Beside });
  }

  async function openRedacted(from: unknown): Promise<void> {
    const log = typeof from === 'string' ? Uri.parse(from) : meantLog(from)?.uri;
    if (!log) return tell(OPEN_A_LOG);
    const uri = log.toString();
    const copy = await withNoticeIfSlow(`Redacting ${nameOf(log)}`, (token) =>
      server.request('redact', { uri }, token),
    );
    if ('refusal' in copy) return tell(copy.refusal);
    const fileName = `${nameOf(log).replace(/(?:\.(?:log|txt))?(?:\.gz)?$/, '')}.redacted.log`;
    const show = (): Promise<void> => openTab(serve(Schemes.redacted, fileName, uri, copy.text), { preview: false });
    await show();
    void offerToShare(copy, show);
  }

  return Disposable.from(
    workspace.registerTextDocumentContentProvider(Schemes.body, provider),
    workspace.registerTextDocumentContentProvider(Schemes.redacted, provider),
    workspace.onDidCloseTextDocument(({ uri }) => texts.delete(uri.toString())),
    registerCommand(Commands.decodeHexdump, (...args: PlaceArguments) => decode('yaml', args)),
    registerCommand(Commands.decodeHexdumpAsJson, (...args: PlaceArguments) => decode('json', args)),
    registerCommand(Commands.compareBody, compare),
    registerCommand(Commands.openRedacted, openRedacted),
    registerCommand(Commands.foldBodies, () => foldBodies(server)),
  );
}

/** Offers the bodies of a log, or only those with a previous version. Where there is none, the user has been told. */
async function pickBody(server: LanguageServer, from: BodyPlace, comparable: boolean): Promise<BodyPlace | undefined> {
  const { choices, total } = await server.request('listBodies', { ...from, comparable });
  if (total === 0) tell(comparable ? NONE_COMPARABLE : NONE);
  const items = choices.map(({ line, title, facts }) => ({
    line,
    label: plainText(title),
    description: `line ${line + 1} · ${facts}`,
  }));
  const title = comparable ? 'Compare with previous version' : 'Decode hexdump';
  const placeHolder =
    total > items.length
      ? `The ${items.length} bodies nearest the cursor, of ${total}`
      : 'Choose a body, or type a kind or a name';
  const chosen =
    items.length > 1 ? await window.showQuickPick(items, { title, placeHolder, matchOnDescription: true }) : items[0];
  return chosen && { uri: from.uri, line: chosen.line };
}

async function offerToShare({ text, account }: RedactedCopy, show: () => Promise<void>): Promise<void> {
  const choice = await window.showInformationMessage(account, COPY, SAVE);
  if (choice === COPY) {
    await env.clipboard.writeText(text);
    flash('Copied the redacted log');
  } else if (choice === SAVE) {
    await show();
    await commands.executeCommand('workbench.action.files.saveAs');
  }
}

async function foldBodies(server: LanguageServer): Promise<void> {
  const log = await askedLog(server);
  if (!log) return;
  const document = documentOf(log.uri);
  if (!document || document.lineCount > MOST_LINES || lengthOf(document) > MOST_CHARACTERS)
    return tell('VS Code does not fold a file this large. Open a request as an excerpt instead.');
  const selectionLines = (await server.request('bodyFolds', { uri: log.uri.toString() })) ?? [];
  if (selectionLines.length === 0) return flash('This log has no bodies of more than one line');
  // Without `levels`, a body that is already folded would fold what surrounds it.
  await commands.executeCommand('editor.fold', { selectionLines, levels: 1, direction: 'down' });
  flash(`Closed ${plural(selectionLines.length, 'fold')}`);
}
