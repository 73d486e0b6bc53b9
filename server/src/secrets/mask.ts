import { memoised } from '../core/text/memo';
import { findLikelySecrets } from './find';
import type { KnownSecrets } from './known';
import { isOrdinary } from './looks';
import { merge, type Secret } from './search';

/** client-go's own word. */
export const MASK = '<masked>';
/** How far from a secret the words that give it away are looked for, in a text too long to be read whole. */
export const CONTEXT = 2048;
/** Fewer characters of a secret tell little, and would match by chance. */
const SHORTEST_PART = 4;
/** Of one record. More are a table of secrets, of which a message quotes none without its name. */
const MOST_VALUES = 64;

/** Text for a message, with a mask in the place of each secret, and wherever else in it the same value stands. */
export const maskSecrets = memoised((text) => {
  const found = findLikelySecrets(text);
  return found.length === 0 ? text : withMasks(text, [...found, ...placesOf(valuesOf(text, found), text)]);
});

/**
 * Masks text that was taken from records. The words that gave a secret away may have been left behind there, and a
 * cut may have left only its start or its end. `known` are the secrets of the rest of the log.
 */
export function maskerOf(records: Iterable<string>, known: KnownSecrets): (excerpt: string) => string {
  const values = [...new Set(records)].flatMap(valuesIn);
  return (excerpt) => withMasks(excerpt, [...placesOf(values, excerpt), ...known.findIn(excerpt)]);
}

/** A part of a line, masked by what the whole line shows. */
export function maskPart(line: string, start: number, end: number): string {
  const from = Math.max(0, start - CONTEXT);
  const within = findLikelySecrets(line.slice(from, end + CONTEXT)).flatMap((secret) => {
    const part = {
      ...secret,
      start: Math.max(from + secret.start - start, 0),
      end: Math.min(from + secret.end, end) - start,
    };
    return part.start < part.end ? part : [];
  });
  return withMasks(line.slice(start, end), within);
}

const valuesIn = memoised((record) => valuesOf(record, findLikelySecrets(record)));

function valuesOf(text: string, found: readonly Secret[]): string[] {
  return found.slice(0, MOST_VALUES).flatMap(({ start, end, what }) => {
    // A sentence's own punctuation cannot be told from a password's.
    const value = text.slice(start, end).replace(/[.,:;]$/, '');
    return value.length >= SHORTEST_PART && (what.startsWith('password') || !isOrdinary(value)) ? value : [];
  });
}

function placesOf(values: readonly string[], text: string): Secret[] {
  const places: Secret[] = [];
  const isInWord = (index: number): boolean => /^[a-z]{2}$/i.test(text.slice(Math.max(0, index - 1), index + 1));
  const add = (start: number, length: number): void => {
    if (!isInWord(start) && !isInWord(start + length)) places.push({ start, end: start + length, what: '' });
  };
  for (const value of new Set(values)) {
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) add(at, value.length);
    for (const { 0: cut, index } of text.matchAll(/^| ?… ?|$/g)) {
      for (let length = Math.min(value.length - 1, text.length, 512); length >= SHORTEST_PART; length--) {
        if (text.endsWith(value.slice(0, length), index)) add(index - length, length);
        if (text.startsWith(value.slice(-length), index + cut.length)) add(index + cut.length, length);
      }
    }
  }
  return places;
}

function withMasks(text: string, secrets: Secret[]): string {
  let masked = '';
  let done = 0;
  for (const { start, end } of merge(secrets)) {
    masked += text.slice(done, start) + MASK;
    done = end;
  }
  return masked + text.slice(done);
}
