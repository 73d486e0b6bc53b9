import type { Position, TextDocumentContentChangeEvent } from 'vscode-languageserver';
import type { ByteSource } from '../core/text/byte-source';
import { MemoryBytes } from '../core/text/memory-bytes';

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
