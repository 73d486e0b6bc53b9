export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** Enough to tell the encodings apart. */
export const SNIFFED_BYTES = 4;

/** Windows PowerShell redirects to UTF-16. Without a byte order mark, that shows in the NUL beside each ASCII byte. */
export function sniffEncoding([a, b, c, d]: Uint8Array): { encoding: Encoding; markBytes: number } {
  if (a === 0xff && b === 0xfe) return { encoding: 'utf-16le', markBytes: 2 };
  if (a === 0xfe && b === 0xff) return { encoding: 'utf-16be', markBytes: 2 };
  if (a && b === 0 && c && d === 0) return { encoding: 'utf-16le', markBytes: 0 };
  if (a === 0 && b && c === 0 && d) return { encoding: 'utf-16be', markBytes: 0 };
  return { encoding: 'utf-8', markBytes: a === 0xef && b === 0xbb && c === 0xbf ? 3 : 0 };
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Invalid sequences become U+FFFD, as in the editor. */
export function decode(bytes: Buffer, encoding: Encoding): string {
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

/** The lines of a text. As in LSP, a line ends at LF, CRLF or a lone CR. */
export function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
