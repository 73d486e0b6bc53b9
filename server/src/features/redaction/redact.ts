import type { Log } from '../../analysis/log';
import { Dump } from '../../bodies/dump/dump';
import { figure, plural } from '../../core/text/phrases';
import type { LineSpan } from '../../core/text/position';
import type { Body } from '../../domains/http/exchanges/body';
import { findLikelySecrets } from '../../secrets/find';
import { KnownSecrets } from '../../secrets/known';
import type { Secret } from '../../secrets/secret';
import { bodyTextIn } from '../bodies/body-text';
import { readBody } from '../bodies/open-body';
import { type Pace, UNPACED } from '../pace';
import { maskBody } from './bodies';
import { findLooseRows, maskBytes } from './dumps';
import { Masks } from './masks';
import { maskTexts } from './texts';

export interface Redaction {
  /** What was masked, and any line that is too long to be copied whole. */
  readonly summary: string;
  /** The whole copy, in pieces of whole lines. */
  pieces(): Iterable<string>;
}

export const CAVEAT =
  'Read it before you share it: names, addresses and the lengths of secrets remain, and so does any secret that nothing marks as one.';

const WINDOW_LINES = 4000;
const SNIFFED_LINES = 20;
// Line 7 is longer than 32 MB; only that much of it was read.
const LOST_TEXT = /^Line \d+ is longer/;
// https://10.0.0.1:6443/api/v1/namespaces/shop/secrets/db
const SECRETS_URL = /\/secrets(?:[/?]|$)/;

/** Masks could not be placed in a binary file, and a copy would only seem safe. */
export function refusalOf(log: Log): string | undefined {
  const head = Array.from({ length: SNIFFED_LINES }, (_, line) => log.line(line).slice(0, 4096));
  // Leading NULs are what copytruncate leaves in a log.
  const isBinary = !log.analysis.recognised && head.some((line) => /[^\0]\0/.test(line));
  return isBinary ? 'This is a binary file, and only text can be redacted.' : undefined;
}

/** Its steps are few and long, so it pauses after each. */
export async function redact(log: Log, pace: Pace = UNPACED): Promise<Redaction> {
  const masks = new Masks();
  const known = new KnownSecrets();
  const ruledOut = bodiesOfOtherResources(log);
  const findAndLearn = (text: string): Secret[] => {
    const secrets = findLikelySecrets(text);
    for (const { start, end, what } of secrets) if (what !== 'private key') known.add(text.slice(start, end));
    return [...secrets, ...findLooseRows(text)];
  };
  for (const body of log.analysis.bodies) {
    maskBody(masks, readBody(log, body), !ruledOut.has(body), known);
    await pace.pause();
  }
  for (const window of windowsOf(log)) {
    maskTexts(masks, log, window, findAndLearn);
    await pace.pause();
  }
  if (!known.isEmpty) await maskRepeats(masks, log, known, pace);
  return {
    summary: [describeCounts(masks.counts), ...log.analysis.notes.filter((note) => LOST_TEXT.test(note))].join(' '),
    pieces: () => maskedPieces(log, masks),
  };
}

async function maskRepeats(masks: Masks, log: Log, known: KnownSecrets, pace: Pace): Promise<void> {
  for (const body of log.analysis.bodies.filter(({ form }) => form === 'hexdump')) {
    const text = bodyTextIn(log, body);
    const dump = new Dump(text.text);
    for (const secret of known.findIn(dump.bytes.toString('latin1'))) maskBytes(masks, text, dump, secret);
    await pace.pause();
  }
  for (const window of windowsOf(log)) {
    maskTexts(masks, log, window, (text) => known.findIn(text));
    await pace.pause();
  }
}

/** The bodies whose URL shows that they are no Secret. A guessed pairing shows nothing. */
function bodiesOfOtherResources({ analysis }: Log): Set<Body> {
  const others = analysis.exchanges.filter(({ url, guessed }) => url !== null && !guessed && !SECRETS_URL.test(url));
  const bodies = others.flatMap(({ requestBody, responseBody }) => [requestBody, responseBody]);
  return new Set(bodies.filter((body) => body !== null));
}

function* windowsOf({ analysis: { lineCount } }: Log): Iterable<LineSpan> {
  for (let line = 0; line < lineCount; line += WINDOW_LINES) {
    yield { line, endLine: Math.min(line + WINDOW_LINES, lineCount) - 1 };
  }
}

function* maskedPieces(log: Log, masks: Masks): Iterable<string> {
  for (const window of windowsOf(log)) {
    let piece = '';
    for (let line = window.line; line <= window.endLine; line++) piece += `${masks.apply(line, log.line(line))}\n`;
    yield piece;
  }
}

function describeCounts(counts: ReadonlyMap<string, number>): string {
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const total = sorted.reduce((sum, [, count]) => sum + count, 0);
  if (total === 0) return 'Found nothing to mask.';
  const sorts = sorted.map(([what, count]) => `${what} ×${figure(count)}`);
  return `Masked ${plural(total, 'place')}: ${sorts.join(', ')}.`;
}
