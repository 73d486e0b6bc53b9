import { setTimeout as sleep, setImmediate as yieldToRequests } from 'node:timers/promises';
import type { Position, TextDocumentContentChangeEvent } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Log } from '../analysis/log';
import { Pass } from '../analysis/pass';
import { type ByteSource, MemoryBytes } from '../core/text/byte-source';
import type { Settings } from '../problems/settings';

/** The text of an open document as UTF-8, in the pieces it came in, so that appending costs only what was appended. */
export class DocumentText implements ByteSource {
  private readonly bytes = new MemoryBytes();
  private end: Position = { line: 0, character: 0 };
  private utf16Length = 0;

  constructor(text: string) {
    this.append(text);
  }

  get byteLength(): number {
    return this.bytes.length;
  }

  read(start: number, end: number): Uint8Array {
    return this.bytes.read(start, end);
  }

  toString(): string {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.read(0, this.byteLength));
  }

  append(text: string): void {
    if (text === '') return;
    this.bytes.append(Buffer.from(text));
    this.utf16Length += text.length;
    const lastBreak = Math.max(text.lastIndexOf('\n'), text.includes('\r') ? text.lastIndexOf('\r') : -1);
    this.end = {
      line: this.end.line + countLineBreaks(text),
      character: lastBreak < 0 ? this.end.character + text.length : text.length - lastBreak - 1,
    };
  }

  /**
   * What a change adds at the end, if that is all it does. When VS Code reloads a file that has grown, it may replace
   * the last line with itself and more; another client may send the whole text again.
   */
  addedBy(change: TextDocumentContentChangeEvent): string | undefined {
    const replaced = this.lengthReplacedAtEnd(change);
    if (replaced === undefined || replaced > change.text.length) return undefined;
    const repeated = Buffer.from(change.text.slice(0, replaced));
    const isSame = repeated.equals(this.read(Math.max(0, this.byteLength - repeated.length), this.byteLength));
    return isSame ? change.text.slice(replaced) : undefined;
  }

  private lengthReplacedAtEnd(change: TextDocumentContentChangeEvent): number | undefined {
    if (!('range' in change)) return this.utf16Length;
    const { start, end } = change.range;
    if (this.isAtEnd(start)) return 0;
    if (!this.isAtEnd(end)) return undefined;
    return start.line === 0 && start.character === 0 ? this.utf16Length : change.rangeLength;
  }

  private isAtEnd({ line, character }: Position): boolean {
    return line > this.end.line || (line === this.end.line && character >= this.end.character);
  }
}

function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) if (text[at + 1] !== '\n') count++;
  return count;
}

const CHUNK_BYTES = 256 * 1024;
const TYPING_PAUSE_MS = 200;

/** A document that the editor has open. An append continues its pass; any other edit restarts it once typing pauses. */
export class OpenLog {
  private text: DocumentText;
  private pass: Pass;
  private bytesFed = 0;
  /** The text while it is being edited. */
  private draft: TextDocument | undefined;
  private editedAt = 0;
  private closed = false;
  private isCatchingUp = false;
  private analysed: Promise<Log | undefined> = Promise.resolve(undefined);
  /** The last analysis, which may be of an earlier version. */
  latest: Log | undefined;

  constructor(
    text: string,
    private version: number,
    private settings: Settings,
    /** The user has asked about it, so it needs no word of a domain. */
    private isRequested: boolean,
    private readonly listener: { analysed(log: Log, version: number): void; failed(error: unknown): void },
  ) {
    this.text = new DocumentText(text);
    this.pass = this.newPass();
    this.catchUp();
  }

  /** The log as of every change so far. Undefined if the document is closed first. */
  current(): Promise<Log | undefined> {
    return this.analysed;
  }

  change(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    this.version = version;
    for (const change of changes) {
      const added = this.draft ? undefined : this.text.addedBy(change);
      if (added === undefined) {
        this.draft = TextDocument.update(
          this.draft ?? TextDocument.create('', '', 0, this.text.toString()),
          [change],
          version,
        );
        this.editedAt = performance.now();
      } else {
        this.text.append(added);
      }
    }
    this.catchUp();
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.restart();
    this.catchUp();
  }

  /** Analyses it again if it was left alone for lack of a domain's words. */
  async request(): Promise<void> {
    const log = await this.current();
    if (this.isRequested || log?.analysis.recognised) return;
    this.isRequested = true;
    this.restart();
    this.catchUp();
  }

  close(): void {
    this.closed = true;
  }

  private newPass(): Pass {
    return new Pass({ settings: this.settings, profiles: true, needs: this.isRequested ? 'records' : 'domain' });
  }

  private restart(): void {
    this.pass = this.newPass();
    this.bytesFed = 0;
  }

  private catchUp(): void {
    if (this.isCatchingUp) return;
    this.isCatchingUp = true;
    this.analysed = this.analyse();
    this.analysed.catch(this.listener.failed);
  }

  /** Changes that arrive meanwhile are taken in by the same loop. */
  private async analyse(): Promise<Log | undefined> {
    try {
      while (!this.closed && (this.draft || this.bytesFed < this.text.byteLength)) {
        if (this.draft) await this.settle(this.draft);
        else if (this.feed()) await yieldToRequests();
      }
      if (this.closed) return undefined;
      this.latest = this.pass.log(this.text);
      this.listener.analysed(this.latest, this.version);
      return this.latest;
    } catch (error) {
      this.restart();
      throw error;
    } finally {
      this.isCatchingUp = false;
    }
  }

  private async settle(draft: TextDocument): Promise<void> {
    const wait = this.editedAt + TYPING_PAUSE_MS - performance.now();
    if (wait > 0) return sleep(wait);
    this.text = new DocumentText(draft.getText());
    this.draft = undefined;
    this.restart();
  }

  /** Whether there is more. */
  private feed(): boolean {
    const end = Math.min(this.bytesFed + CHUNK_BYTES, this.text.byteLength);
    this.pass.push(this.text.read(this.bytesFed, end));
    this.bytesFed = end;
    return end < this.text.byteLength;
  }
}
