import { type Bytes, type Span, textIn } from '../bytes';
import { type Identity, isExposed, LONGEST_MESSAGE, NO_IDENTITY, showsAppliedSecret } from '../identity';
import { type Envelope, nameIn, readEnvelope, readWatchFrame } from './envelope';
import type { WireField } from './wire';
import { DELIMITED, delimitedField, findField, varintField, WireReader } from './wire';

// The field numbers that a peek needs. They are frozen by the API's compatibility rules, so no schema is loaded.
const METADATA = 1;
const OBJECT_META = { name: 1, namespace: 3, resourceVersion: 6, annotations: 12 };
const LIST = { resourceVersion: 2, items: 2 };
const STATUS = { message: 3, reason: 4, code: 6 };
const SECRET = { data: 2, stringData: 4 };
const MAP_VALUE = 2;
const TOKEN = 1;
/** The `status` of a TokenRequest and the `spec` of a TokenReview. */
const TOKEN_HOLDERS = new Map([
  ['TokenRequest', 3],
  ['TokenReview', 2],
]);
const WITHOUT_METADATA = new Set(['APIVersions', 'APIGroup', 'APIGroupList', 'APIResourceList', 'DeleteOptions']);

export function peekEnvelope(bytes: Bytes, envelope: Envelope): Identity {
  const apiVersion = nameIn(bytes, envelope.apiVersion);
  const kind = nameIn(bytes, envelope.kind);
  const { object } = envelope;
  const described = kind !== null && kind !== 'Status' && !WITHOUT_METADATA.has(kind) ? object : undefined;
  const metadata = described && metadataOf(bytes, described);
  const named = (number: number): string | null => nameIn(bytes, delimitedField(bytes, metadata, number));
  const isList = described !== undefined && kind?.endsWith('List');
  return {
    apiVersion,
    kind,
    name: isList ? null : named(OBJECT_META.name),
    namespace: isList ? null : named(OBJECT_META.namespace),
    resourceVersion: named(isList ? LIST.resourceVersion : OBJECT_META.resourceVersion),
    status: object && kind === 'Status' ? peekStatus(bytes, object) : null,
    exposesSecret: described !== undefined && kind !== null && exposesSecret(bytes, kind, described),
  };
}

export function peekWatch(bytes: Bytes): Identity {
  let exposed = false;
  for (let frame = readWatchFrame(bytes, 0); frame?.object && !exposed; frame = readWatchFrame(bytes, frame.end)) {
    const envelope = readEnvelope(bytes, frame.object);
    exposed = envelope !== undefined && peekEnvelope(bytes, envelope).exposesSecret;
  }
  return { ...NO_IDENTITY, kind: 'WatchEvent', exposesSecret: exposed };
}

function peekStatus(bytes: Bytes, object: Span): Identity['status'] {
  const message = delimitedField(bytes, object, STATUS.message);
  const isWhole = message && message.end <= Math.min(bytes.length, message.start + LONGEST_MESSAGE);
  const text = headOf(bytes, message, LONGEST_MESSAGE);
  return {
    code: Number(varintField(bytes, object, STATUS.code)) || null,
    reason: nameIn(bytes, delimitedField(bytes, object, STATUS.reason)),
    message: text && !isWhole ? `${text}…` : text,
  };
}

function exposesSecret(bytes: Bytes, kind: string, object: Span): boolean {
  if (kind === 'Secret') return holdsData(bytes, object);
  if (kind === 'SecretList')
    return findField(bytes, object, (item) => item.number === LIST.items && holdsData(bytes, item)) !== undefined;
  const holder = TOKEN_HOLDERS.get(kind);
  if (holder === undefined) return false;
  return isExposed(headOf(bytes, delimitedField(bytes, delimitedField(bytes, object, holder), TOKEN), 8));
}

function holdsData(bytes: Bytes, secret: Span): boolean {
  const mapValue = (entry: Span, most: number): string | null =>
    headOf(bytes, delimitedField(bytes, entry, MAP_VALUE), most);
  const showsData = (field: WireField): boolean =>
    field.wireType === DELIMITED &&
    (field.number === SECRET.data || field.number === SECRET.stringData) &&
    isExposed(mapValue(field, 8));
  const showsApplied = (entry: WireField): boolean =>
    entry.number === OBJECT_META.annotations && showsAppliedSecret(mapValue(entry, LONGEST_MESSAGE) ?? '');
  return Boolean(findField(bytes, secret, showsData) ?? findField(bytes, metadataOf(bytes, secret), showsApplied));
}

/** Go writes it first. To look further would read all of a list that has none. */
function metadataOf(bytes: Bytes, object: Span): WireField | undefined {
  const first = new WireReader(bytes, object).next();
  return first?.number === METADATA && first.wireType === DELIMITED ? first : undefined;
}

function headOf(bytes: Bytes, field: Span | undefined, most: number): string | null {
  return (field && textIn(bytes, { start: field.start, end: Math.min(field.end, field.start + most) })) || null;
}
