import { detach } from '../core/text/detach';
import { closingQuote, unescapeText } from '../core/text/escapes';
import { type Bytes, textIn } from './bytes';
import { ARRAY, type Head, isString, MAP, readHead, TAG, UNSIGNED } from './cbor';

/** What a body says of itself near its start. */
export interface Identity {
  readonly apiVersion: string | null;
  readonly kind: string | null;
  readonly name: string | null;
  readonly namespace: string | null;
  readonly resourceVersion: string | null;
  readonly status: {
    readonly code: number | null;
    readonly reason: string | null;
    readonly message: string | null;
  } | null;
  /** A Secret's values or an issued token are among the bytes that were logged. */
  readonly exposesSecret: boolean;
}

export const NO_IDENTITY: Identity = Object.freeze({
  apiVersion: null,
  kind: null,
  name: null,
  namespace: null,
  resourceVersion: null,
  status: null,
  exposesSecret: false,
});

/** A Status message quotes the rejected object, and so has no bound of its own. */
export const LONGEST_MESSAGE = 4096;

/** Redaction leaves asterisks, so that a redacted copy exposes nothing. */
export function isExposed(value: string | null): boolean {
  return value !== null && /[^*]/.test(value);
}

// `kubectl apply` keeps the whole manifest in an annotation:  {\"apiVersion\":\"v1\",\"data\":{\"password\":\"aHVudGVy
const APPLIED_DATA = /\{\\?"apiVersion\\?":\\?"v1\\?",\\?"data\\?":\{\\?"[\w.-]{1,253}\\?":\\?"[^"\\*]/;
const APPLIED_STRING_DATA = /"stringData\\?":\{\\?"[\w.-]{1,253}\\?":\\?"[^"\\*]/;

/** For the text of a Secret, whether its last applied configuration shows a value. */
export function showsAppliedSecret(text: string): boolean {
  return APPLIED_DATA.test(text) || APPLIED_STRING_DATA.test(text);
}

/** Moves through JSON or CBOR without building it. A value is known by the offset at which it starts. */
interface Skimmer {
  /** Visits the members of a map, or with empty keys the items of an array, until a visit returns true. */
  some(at: number, visit: (key: string, valueAt: number) => boolean): boolean;
  /** A string or number as a string of its own. One that was cut ends in an ellipsis. */
  scalar(at: number): string | null;
}

const TOP_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'message', 'reason', 'code', 'type', 'object']);
const SECRET_KINDS = /^(?:Secret|SecretList|List|TokenRequest|TokenReview)$/;

/** The identity of the object at `start`, whatever the order of its keys. */
export function skimIdentity(skimmer: Skimmer, start: number): Identity {
  const places = new Map<string, number>();
  let kind: string | null = null;
  skimmer.some(start, (key, at) => {
    if (TOP_KEYS.has(key)) places.set(key, at);
    if (key === 'kind') kind = whole(skimmer.scalar(at));
    return kind !== null && kind !== 'Status' && places.has('apiVersion') && places.has('metadata');
  });
  const scalar = (key: string): string | null => {
    const at = places.get(key);
    return at === undefined ? null : skimmer.scalar(at);
  };
  const watched = kind === null && places.has('type') ? places.get('object') : undefined;
  const { name, namespace, resourceVersion } = skimMetadata(skimmer, places.get('metadata'));
  return {
    apiVersion: whole(scalar('apiVersion')),
    kind: watched === undefined ? kind : 'WatchEvent',
    name,
    namespace,
    resourceVersion,
    status:
      kind === 'Status'
        ? { code: Number(scalar('code')) || null, reason: whole(scalar('reason')), message: scalar('message') }
        : null,
    exposesSecret:
      watched === undefined
        ? exposesSecret(skimmer, start, kind)
        : exposesSecret(skimmer, watched, kindAt(skimmer, watched)),
  };
}

type Names = Record<'name' | 'namespace' | 'resourceVersion', string | null>;

function skimMetadata(skimmer: Skimmer, start: number | undefined): Names {
  const names: Names = { name: null, namespace: null, resourceVersion: null };
  if (start === undefined) return names;
  skimmer.some(start, (key, at) => {
    if (key === 'name' || key === 'namespace' || key === 'resourceVersion') names[key] = whole(skimmer.scalar(at));
    return names.name !== null && names.namespace !== null && names.resourceVersion !== null;
  });
  return names;
}

function kindAt(skimmer: Skimmer, start: number): string | null {
  let kind: string | null = null;
  skimmer.some(start, (key, at) => {
    if (key === 'kind') kind = skimmer.scalar(at);
    return kind !== null;
  });
  return kind;
}

function exposesSecret(skimmer: Skimmer, start: number, kind: string | null): boolean {
  if (kind === null || !SECRET_KINDS.test(kind)) return false;
  const exposed = (at: number): boolean => isExposed(skimmer.scalar(at)?.replace(/…$/, '') ?? null);
  const exposedItem = (at: number): boolean =>
    (kind === 'SecretList' || kindAt(skimmer, at) === 'Secret') && exposesSecret(skimmer, at, 'Secret');
  return skimmer.some(start, (key, at) => {
    if (kind === 'Secret') return (key === 'data' || key === 'stringData') && skimmer.some(at, (_, of) => exposed(of));
    if (kind.endsWith('List')) return key === 'items' && skimmer.some(at, (_, item) => exposedItem(item));
    return (key === 'spec' || key === 'status') && skimmer.some(at, (inner, of) => inner === 'token' && exposed(of));
  });
}

function whole(text: string | null): string | null {
  return text && !text.endsWith('…') ? text : null;
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_BRACE = 0x7b;
/** Folds `[` and `]` onto `{` and `}`. */
const BRACKET_BIT = 0x20;
const CLOSE_BRACE = 0x7d;
// 409
const NUMBER = /-?\d{1,20}(?=[\s,}\]])/y;

export class JsonSkimmer implements Skimmer {
  constructor(private readonly text: string) {}

  some(at: number, visit: (key: string, valueAt: number) => boolean): boolean {
    const { text } = this;
    const opener = text.charCodeAt(at);
    if ((opener | BRACKET_BIT) !== OPEN_BRACE) return false;
    let index = at;
    do {
      index = this.skipSpace(index + 1);
      let key = '';
      if (opener === OPEN_BRACE) {
        if (text.charCodeAt(index) !== QUOTE) return false;
        const close = closingQuote(text, index);
        key = text.slice(index + 1, close);
        index = this.skipSpace(close + 1);
        if (text.charCodeAt(index) !== COLON) return false;
        index = this.skipSpace(index + 1);
      }
      if (visit(key, index)) return true;
      index = this.endOfValue(index);
    } while (text.charCodeAt(index) === COMMA);
    return false;
  }

  scalar(at: number): string | null {
    if (this.text.charCodeAt(at) !== QUOTE) {
      NUMBER.lastIndex = at;
      return NUMBER.exec(this.text)?.[0] ?? null;
    }
    const close = closingQuote(this.text, at);
    const end = Math.min(close, at + LONGEST_MESSAGE);
    const value = unescapeText(this.text.slice(at + 1, end));
    return detach(end === close && close < this.text.length ? value : `${value}…`);
  }

  private skipSpace(from: number): number {
    let index = from;
    while (index < this.text.length && this.text.charCodeAt(index) <= 0x20) index++;
    return index;
  }

  /** The comma or bracket that follows the value. */
  private endOfValue(from: number): number {
    const { text } = this;
    let depth = 0;
    for (let index = from; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === QUOTE) index = closingQuote(text, index);
      else if ((code | BRACKET_BIT) === OPEN_BRACE) depth++;
      else if ((code | BRACKET_BIT) === CLOSE_BRACE ? depth-- === 0 : code === COMMA && depth === 0) return index;
    }
    return text.length;
  }
}

/** Kubernetes writes definite lengths only, so an indefinite one ends the skim like a cut. */
export class CborSkimmer implements Skimmer {
  constructor(private readonly bytes: Bytes) {}

  some(at: number, visit: (key: string, valueAt: number) => boolean): boolean {
    const head = this.untagged(at);
    if (head?.major !== MAP && head?.major !== ARRAY) return false;
    let offset = head.end;
    for (let left = head.argument; left > 0 && offset < this.bytes.length; left--) {
      const key = head.major === MAP ? (this.scalar(offset) ?? '') : '';
      if (head.major === MAP) offset = this.endOfItem(offset);
      if (visit(key, offset)) return true;
      offset = this.endOfItem(offset);
    }
    return false;
  }

  scalar(at: number): string | null {
    const head = this.untagged(at);
    if (head?.major === UNSIGNED) return String(head.argument);
    if (!head || !isString(head)) return null;
    const end = Math.min(head.end + head.argument, head.end + LONGEST_MESSAGE, this.bytes.length);
    const text = textIn(this.bytes, { start: head.end, end });
    return end === head.end + head.argument ? text : `${text}…`;
  }

  /** Past the last byte where the item is cut. */
  endOfItem(at: number): number {
    let offset = at;
    for (let left = 1; left > 0; left--) {
      const head = readHead(this.bytes, offset);
      if (typeof head === 'string') return Number.POSITIVE_INFINITY;
      offset = isString(head) ? head.end + head.argument : head.end;
      if (head.major === TAG) left++;
      else if (head.major === ARRAY) left += head.argument;
      else if (head.major === MAP) left += 2 * head.argument;
    }
    return offset;
  }

  private untagged(at: number): Head | undefined {
    let head = readHead(this.bytes, at);
    while (typeof head !== 'string' && head.major === TAG) head = readHead(this.bytes, head.end);
    return typeof head === 'string' ? undefined : head;
  }
}
