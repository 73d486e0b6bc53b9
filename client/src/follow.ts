import { stat } from 'node:fs/promises';
import {
  Disposable,
  EventEmitter,
  StatusBarAlignment,
  type Tab,
  TextEditorRevealType,
  type TextEditorSelectionChangeEvent,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { Commands } from '../../server/src/protocol/commands';
import { Schemes } from '../../server/src/protocol/schemes';
import { documentOf, meantLog, uriOfTab } from './active-log';
import { evidenceOf } from './bundle/evidence';
import type { DiskFiles } from './disk-files';
import { fileKindOf, readBytes, textOf } from './file-sample';
import { nameOf, registerCommand, tell } from './messages';
import { openTab } from './navigation';

const FIRST_BYTES = 1024 * 1024;
/** The window keeps its start until it is this large, so that most changes to it are appends. */
const MOST_BYTES = 4 * FIRST_BYTES;

/** The end of a file that VS Code will not reload for us: a huge one, or one that copytruncate has filled with NULs. */
class Tail {
  readonly uri: Uri;
  private start = 0;
  private size = 0;
  private inode: number | undefined;
  text = '';

  constructor(private readonly file: Uri) {
    this.uri = file.with({ scheme: Schemes.tail, path: `${file.path.replace(/\.log$/, '')}.tail.log` });
  }

  /** Whether the text has changed. */
  async update(): Promise<boolean> {
    const { size, ino } = await stat(this.file.fsPath);
    if (size === this.size && ino === this.inode) return false;
    const restarts = ino !== this.inode || size < this.size || size - this.start > MOST_BYTES;
    if (restarts) this.start = Math.max(0, size - FIRST_BYTES);
    const bytes = await readBytes(this.file, this.start, size - this.start);
    const startsMidLine = this.start > 0 && bytes[0] !== 0;
    this.text = textOf(bytes.subarray(startsMidLine ? bytes.indexOf('\n') + 1 : 0));
    this.size = size;
    this.inode = ino;
    return true;
  }
}

const POLL_MS = 500;

interface Followed {
  readonly file: Uri;
  readonly poll: NodeJS.Timeout;
  tail?: Tail;
  isPaused: boolean;
}

/** "Follow log": keeps the end of one growing file in view. VS Code reloads a document itself; other files get a tail. */
export class Follower implements Disposable {
  private readonly tailChanged = new EventEmitter<Uri>();
  private readonly item = window.createStatusBarItem('follow', StatusBarAlignment.Left, 39);
  private readonly subscriptions: Disposable;
  private followed: Followed | undefined;
  private isPolling = false;

  constructor(private readonly files: DiskFiles) {
    this.item.name = 'Infralog: Follow log';
    this.subscriptions = Disposable.from(
      this.item,
      registerCommand(Commands.followLog, (from) => this.follow(meantLog(from)?.uri)),
      registerCommand(Commands.stopFollowing, () => this.stop()),
      workspace.registerTextDocumentContentProvider(Schemes.tail, {
        onDidChange: this.tailChanged.event,
        provideTextDocumentContent: (uri) => (this.isShown(uri) ? (this.followed?.tail?.text ?? '') : ''),
      }),
      workspace.onDidChangeTextDocument(({ document }) => this.isShown(document.uri) && this.showEnd()),
      window.onDidChangeVisibleTextEditors(() => this.showEnd()),
      window.onDidChangeTextEditorSelection((event) => this.cursorMoved(event)),
      window.tabGroups.onDidChangeTabs(
        ({ closed }) => closed.some((tab) => this.isShown(uriOfTab(tab))) && this.stop(),
      ),
    );
  }

  private async follow(uri: Uri | undefined): Promise<void> {
    const file = this.isShown(uri) ? this.followed?.file : uri;
    const fileKind = file && (await fileKindOf(file));
    if (!file || !fileKind || fileKind === 'packed')
      return tell('Only a log that is a plain file on disk can be followed.');
    this.stop();
    const followed: Followed = { file, isPaused: false, poll: setInterval(() => this.poll(), POLL_MS) };
    this.followed = followed;
    if (fileKind === 'document') await openTab(file, { preview: false });
    else await this.openTail(followed);
    this.pause(false);
  }

  private stop(): void {
    clearInterval(this.followed?.poll);
    this.followed = undefined;
    this.item.hide();
  }

  dispose(): void {
    this.stop();
    this.subscriptions.dispose();
  }

  private get shown(): Uri | undefined {
    return this.followed?.tail?.uri ?? this.followed?.file;
  }

  private isShown(uri: Uri | undefined): boolean {
    return uri !== undefined && uri.toString() === this.shown?.toString();
  }

  private poll(): void {
    if (this.isPolling || !this.followed) return;
    this.isPolling = true;
    // In the middle of a rotation there is no file; the next poll finds the new one.
    void Promise.allSettled([this.catchUp(this.followed)]).then(() => {
      this.isPolling = false;
    });
  }

  private async catchUp(followed: Followed): Promise<void> {
    if (followed.tail) {
      if (await followed.tail.update()) this.tailChanged.fire(followed.tail.uri);
      return;
    }
    const fileKind = await fileKindOf(followed.file);
    if (fileKind === 'nul' || fileKind === 'large') await this.openTail(followed);
  }

  private async openTail(followed: Followed): Promise<void> {
    const tail = new Tail(followed.file);
    followed.tail = tail;
    await tail.update();
    this.tailChanged.fire(tail.uri);
    await openTab(tail.uri, { preview: false });
    await this.closeOthers(followed.file);
  }

  /** The tail takes the file's place, as both would list the same problems. */
  private async closeOthers(file: Uri): Promise<void> {
    const uris = [file, evidenceOf(file)];
    const isOfFile = (tab: Tab): boolean => uris.some((uri) => uri.toString() === uriOfTab(tab)?.toString());
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs).filter((tab) => isOfFile(tab) && !tab.isDirty);
    await window.tabGroups.close(tabs, true);
    for (const uri of uris) await this.files.close(uri);
  }

  /** Moving the cursor away from the end, to read something, pauses. An event without a kind comes from a reload. */
  private cursorMoved({ textEditor: { document, selection }, kind }: TextEditorSelectionChangeEvent): void {
    if (kind !== undefined && this.isShown(document.uri)) this.pause(selection.active.line < document.lineCount - 2);
  }

  private pause(isPaused: boolean): void {
    if (!this.followed) return;
    const { file } = this.followed;
    this.followed.isPaused = isPaused;
    this.item.text = isPaused
      ? `$(debug-pause) Paused ${nameOf(file)}`
      : `$(arrow-circle-down) Following ${nameOf(file)}`;
    this.item.tooltip = isPaused ? 'Follow again' : 'Stop following';
    this.item.command = isPaused
      ? { title: 'Follow', command: Commands.followLog, arguments: [file] }
      : Commands.stopFollowing;
    this.item.show();
    this.showEnd();
  }

  private showEnd(): void {
    const document = this.shown && !this.followed?.isPaused ? documentOf(this.shown) : undefined;
    for (const editor of window.visibleTextEditors) {
      if (editor.document !== document) continue;
      const { range } = document.lineAt(document.lineCount - 1);
      editor.revealRange(range.with({ end: range.start }), TextEditorRevealType.Default);
    }
  }
}
