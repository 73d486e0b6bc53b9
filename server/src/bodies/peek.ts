import { type Bytes, findCutMarker, textIn } from './bytes';
import { isCbor, quotedCbor } from './cbor';
import { LazyBytes, type Lines, offsetOfFullRow, ROW_BYTES, Row, sizeBeforeCut } from './dump/row';
import {
  isOpenApi,
  peekEnvelope,
  peekWatch,
  readEnvelope,
  readWatchFrame,
  TRAILER_BYTES,
  WHOLE_BODY,
} from './protobuf/envelope';
import { CborSkimmer, type Identity, JsonSkimmer, NO_IDENTITY, showsAppliedSecret, skimIdentity } from './skim';

type BodyEncoding = 'protobuf' | 'cbor' | 'json' | 'other';

/** What the pass learns of a body without decoding all of it. */
export interface BodyPeek extends Identity {
  readonly encoding: BodyEncoding;
  readonly form: 'hexdump' | 'text';
  readonly truncated: boolean;
  /** In bytes, before any cut, where the log gives it. */
  readonly size: number | null;
}

interface Content {
  readonly encoding: BodyEncoding;
  readonly identity: Identity;
  /** The content itself shows that its end is missing. */
  readonly unfinished: boolean;
  readonly claimedSize?: number;
}

const OTHER: Content = { encoding: 'other', identity: NO_IDENTITY, unfinished: false };
// {"kind":…   [{"op":…   {}
export const JSON_START = /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[[{"\]]|$))/;
const JSON_HEAD_BYTES = 64;
/** Kinds in which the annotations of a Secret can appear. */
const SECRET_METADATA = /^(?:Secret|Table$|PartialObjectMetadata)/;

/** Shared, because its typed arrays cost more to make than a whole peek. */
const row = new Row();

/**
 * Identifies a body from its lines as client-go rendered them. This runs on every body of a log, so it reads only the
 * rows and members that it needs. It never throws, and the strings that it returns do not keep `lines` alive.
 */
export function peekBody(lines: Lines): BodyPeek {
  const first = lines.at(0) ?? '';
  return offsetOfFullRow(first) >= 0 || (row.read(first) && row.count > 0) ? peekDump(lines) : peekText(lines);
}

function peekDump(lines: Lines): BodyPeek {
  const marker = findCutMarker(lines.at(-1) ?? '');
  let last = lines.length - 1;
  while (!row.read(lines.at(last) ?? '')) last--;
  const length = row.offset + row.count;
  const sizeByMarker = marker && last === lines.length - 1 ? sizeBeforeCut(row, marker) : undefined;
  const cutMidRow = row.count > 0 && row.count < ROW_BYTES && !lines.at(last)?.includes('|', row.rest);
  const endIsInDoubt = !marker && (cutMidRow || length % ROW_BYTES === 0);
  const content = peekBytes(new LazyBytes(lines, length, row), endIsInDoubt);
  const truncated = marker !== undefined || content.unfinished || (content.encoding === 'other' && cutMidRow);
  return peekOf(content, 'hexdump', truncated, truncated ? (sizeByMarker ?? content.claimedSize ?? null) : length);
}

function peekBytes(bytes: Bytes, endIsInDoubt: boolean): Content {
  const envelope = readEnvelope(bytes, WHOLE_BODY);
  if (envelope) {
    const { object } = envelope;
    const unfinished = !object || object.end > bytes.length;
    const claimedSize = object && object.end + TRAILER_BYTES;
    return { encoding: 'protobuf', identity: peekEnvelope(bytes, envelope), unfinished, claimedSize };
  }
  if (isCbor(bytes)) {
    const skimmer = new CborSkimmer(bytes);
    const unfinished = endIsInDoubt && skimmer.endOfItem(0) > bytes.length;
    return { encoding: 'cbor', identity: skimIdentity(skimmer, 0), unfinished };
  }
  if (readWatchFrame(bytes, 0)) return { encoding: 'protobuf', identity: peekWatch(bytes), unfinished: false };
  if (isOpenApi(bytes)) return { ...OTHER, encoding: 'protobuf' };
  // client-go dumps any body with a byte below 0x0a, and so also JSON that is indented by tabs.
  const isJson = JSON_START.test(textIn(bytes, { start: 0, end: JSON_HEAD_BYTES }));
  return isJson ? peekJson(textIn(bytes, { start: 0, end: bytes.length })) : OTHER;
}

function peekText(lines: Lines): BodyPeek {
  const rendered =
    lines.length === 1 ? (lines.at(0) ?? '') : Array.from({ length: lines.length }, (_, at) => lines.at(at)).join('\n');
  const marker = findCutMarker(rendered);
  const text = marker ? rendered.slice(0, marker.index) : rendered;
  const cbor = quotedCbor(text);
  const bytes = cbor === 'lost' ? undefined : cbor;
  const content = bytes ? peekBytes(bytes, !marker) : JSON_START.test(text) ? peekJson(text) : OTHER;
  const size = content.unfinished && !marker ? null : Buffer.byteLength(bytes ?? text) + (marker?.chars ?? 0);
  return peekOf(content, 'text', marker !== undefined || content.unfinished, size);
}

function peekJson(text: string): Content {
  const identity = skimIdentity(new JsonSkimmer(text), text.search(/\S/));
  const kind = identity.kind ?? '';
  const applied =
    SECRET_METADATA.test(kind) &&
    (kind.startsWith('Secret') || text.includes('\\"kind\\":\\"Secret\\"')) &&
    showsAppliedSecret(text);
  const last = text.trimEnd().at(-1);
  return {
    encoding: 'json',
    identity: applied ? { ...identity, exposesSecret: true } : identity,
    unfinished: last !== '}' && last !== ']',
  };
}

function peekOf(content: Content, form: BodyPeek['form'], truncated: boolean, size: number | null): BodyPeek {
  const { apiVersion, kind, name, namespace, resourceVersion, status, exposesSecret } = content.identity;
  const { encoding } = content;
  return { encoding, form, apiVersion, kind, name, namespace, resourceVersion, truncated, size, status, exposesSecret };
}
