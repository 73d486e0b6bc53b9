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
import { Commands } from '../../../server/src/protocol/commands';
import { Schemes } from '../../../server/src/protocol/schemes';
import { activeLog, documentOf, uriOfTab } from '../active-log';
import { evidenceOf } from '../bundle/evidence';
import type { DiskFiles } from '../disk-files';
import { natureOf } from '../file-sample';
import { nameOf } from '../messages';
import { openTab } from '../reveal';
import { Tail } from './tail';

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

  async follow(given?: Uri): Promise<void> {
    const uri = given ?? activeLog()?.uri;
    const file = this.isShown(uri) ? this.followed?.file : uri;
    const nature = file && (await natureOf(file));
    if (!file || nature === undefined || nature === 'packed') {
      void window.showInformationMessage('Only a log that is a plain file on disk can be followed.');
      return;
    }
    this.stop();
    const followed: Followed = { file, isPaused: false, poll: setInterval(() => this.poll(), POLL_MS) };
    this.followed = followed;
    if (nature === 'document') await openTab(file, { preview: false });
    else await this.openTail(followed);
    this.pause(false);
  }

  stop(): void {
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
    const done = (): void => {
      this.isPolling = false;
    };
    this.catchUp(this.followed).then(done, done);
  }

  private async catchUp(followed: Followed): Promise<void> {
    if (followed.tail) {
      if (await followed.tail.update()) this.tailChanged.fire(followed.tail.uri);
      return;
    }
    const nature = await natureOf(followed.file);
    if (nature === 'nul' || nature === 'large') await this.openTail(followed);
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
