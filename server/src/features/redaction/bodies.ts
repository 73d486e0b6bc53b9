import { findCutMarker, type Span } from '../../bodies/bytes';
import { quotedCbor } from '../../bodies/cbor';
import type { Decoded } from '../../bodies/decoded';
import { MappedText } from '../../core/text/mapped-text';
import type { Body } from '../../domains/http/exchanges/exchange';
import { findLikelySecrets } from '../../secrets/find';
import type { KnownSecrets } from '../../secrets/known';
import { isMasked } from '../../secrets/looks';
import { visitStrings } from '../../secrets/manifests';
import type { Secret } from '../../secrets/search';
import type { OpenBody } from '../bodies/open-body';
import { maskBytes, maskCollapsedRows, maskStrays } from './dumps';
import type { Masks } from './masks';

const MAY_HOLD_SECRET = /^(?:Secret|Token|List$|WatchEvent$)/;

/** JSON of another kind holds nothing that the search of the log's text does not find. */
export function needsDecoding({ form, encoding, kind }: Body): boolean {
  return form === 'hexdump' || encoding !== 'json' || kind === null || MAY_HOLD_SECRET.test(kind);
}

/** `maybeSecret`: nothing rules out that the body, if it names no kind, is a Secret or a patch of one. */
export function maskBody(masks: Masks, open: OpenBody, maybeSecret: boolean, known: KnownSecrets): void {
  const { text, dump, decoded } = open;
  // Offsets into a dump count bytes, so its bytes are read as Latin-1.
  const content = dump?.bytes.toString('latin1') ?? text.text.slice(0, findCutMarker(text.text)?.index);
  const cbor = dump ? undefined : quotedCbor(content);
  if (cbor) {
    // Escapes and lost bytes make its offsets unsure, so it is masked whole or not at all.
    const holdsSecret =
      cbor === 'lost' || decoded.encoding === 'other'
        ? maybeSecret || /secret|token|passw/i.test(content)
        : secretsIn(open, decoded, cbor.toString('latin1'), maybeSecret, known).length > 0;
    if (holdsSecret) masks.cover(text, { start: 0, end: content.length }, 'CBOR body that was logged as text');
    return;
  }
  const secrets =
    decoded.encoding === 'other' ? findLikelySecrets(content) : secretsIn(open, decoded, content, maybeSecret, known);
  for (const secret of secrets) {
    if (dump) {
      maskBytes(masks, text, dump, secret);
      masks.count(secret.what);
    } else masks.cover(text, { start: secret.start, end: Math.min(secret.end, content.length) }, secret.what);
  }
  if (!dump) return;
  maskStrays(masks, text, dump);
  maskCollapsedRows(masks, text, dump);
}

function secretsIn(
  { body }: OpenBody,
  decoded: Decoded,
  content: string,
  maybeSecret: boolean,
  known: KnownSecrets,
): Secret[] {
  const secrets: Secret[] = [];
  const strings: Span[] = [];
  for (const object of decoded.objects) {
    visitStrings(object, maybeSecret, ({ start, end, value, cut }, what) => {
      if (what === undefined) strings.push({ start, end });
      else secrets.push({ start, end, what });
      if (what !== undefined && !cut) known.learnIn(content, { start, end, what }, String(value));
    });
  }
  if (decoded.stop && decoded.stop.reason !== 'cut') {
    const rest = { start: decoded.stop.offset, end: content.length };
    const isSecret = body.kind === null ? maybeSecret : MAY_HOLD_SECRET.test(body.kind);
    if (!isSecret) strings.push(rest);
    else if (!isMasked(content.slice(rest.start))) secrets.push({ ...rest, what: 'damaged end of a body' });
  }
  for (const secret of secretsInStrings(content, strings)) {
    secrets.push(secret);
    known.learnIn(content, secret);
  }
  return secrets;
}

/**
 * The strings are searched as one text, each on a line as `kubectl describe` lists a command's arguments. No find
 * reaches past its own string, into the tag or the length of the next.
 */
function secretsInStrings(content: string, strings: readonly Span[]): Secret[] {
  const parts = strings.map(({ start, end }, index) => new MappedText(content.slice(start, end), index, start));
  const text = MappedText.join(parts, '\n    ');
  return findLikelySecrets(text.text).flatMap(({ start, end, what }) => {
    const [from, to] = [text.positionAt(start), text.positionAt(end)];
    return strings.slice(from.line, to.line + 1).map((string, index) => ({
      start: index === 0 ? from.character : string.start,
      end: Math.min(string.end, from.line + index === to.line ? to.character : string.end),
      what,
    }));
  });
}
