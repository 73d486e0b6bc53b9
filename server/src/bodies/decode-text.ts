import { plural } from '../core/text/phrases';
import { quotedCbor } from './cbor/quoted';
import { findCutMarker } from './cut-marker';
import { decodeBytes } from './decode-bytes';
import { type Decoded, MOST_BYTES, TOO_LARGE, type Undecodable } from './decoded';
import type { Dump } from './dump/dump';
import { ROW_BYTES } from './dump/row';
import { describeForeign } from './foreign';
import { decodeJsonText } from './json/decode';
import { JSON_START } from './peek';
import { Progress } from './progress';

const LOST_CBOR = 'This seems to be CBOR that was logged as text, which replaced the bytes needed to decode it.';

/** A body that client-go logged as text. The spans of JSON count characters, those of CBOR bytes. */
export function decodeText(rendered: string): Decoded | Undecodable {
  if (rendered.length > MOST_BYTES) return TOO_LARGE;
  const marker = findCutMarker(rendered);
  const text = rendered.slice(0, marker?.index);
  const cbor = quotedCbor(text);
  if (cbor === 'lost') return { encoding: 'other', reason: LOST_CBOR };
  if (cbor) return decodeBytes(cbor, marker ? cbor.length + marker.chars : null);
  if (!JSON_START.test(text)) return describeForeign(Buffer.from(text));
  const progress = new Progress();
  const objects = decodeJsonText(text, progress);
  const length = Buffer.byteLength(text);
  const size = marker ? length + marker.chars : null;
  return { encoding: 'json', objects, length, size, stop: progress.stop, notes: [] };
}

export function decodeDump(dump: Dump): Decoded | Undecodable {
  const { bytes, resumesAt, strays } = dump;
  if (resumesAt !== null && resumesAt + ROW_BYTES > MOST_BYTES) return TOO_LARGE;
  if (bytes.length === 0 && resumesAt !== null) {
    const reason = `The hexdump starts at ${offsetOf(resumesAt)}. Without its first rows nothing says what it holds.`;
    return { encoding: 'other', reason };
  }
  const decoded = decodeBytes(bytes, dump.size);
  if (decoded.encoding === 'other') return decoded;
  const repeated = strays.filter((row) => row.offset < bytes.length).length;
  const notes = [...decoded.notes];
  if (repeated > 0) notes.push(`${plural(repeated, 'row came', 'rows came')} twice; the first of each counts.`);
  if (resumesAt !== null) {
    notes.push(
      `The rows from ${offsetOf(bytes.length)} to ${offsetOf(resumesAt)} are missing, so the later ones cannot be decoded.`,
    );
  }
  return { ...decoded, notes };
}

/** As the first column of a hexdump has it. */
function offsetOf(offset: number): string {
  return offset.toString(16).padStart(8, '0');
}
