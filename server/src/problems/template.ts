import { memoised } from '../core/text/memo';
import type { Operation } from './subject';
import { operation, subjectOf } from './subject';

const VARIABLE = new RegExp(
  [
    // A quoted name, but not a quoted sentence
    String.raw`"[^"\s]{0,300}"|'[^'\s]{0,300}'`,
    String.raw`\b[a-z]{2,12}://\S+`,
    // The random end of a pod's name
    String.raw`-[bcdf-hj-np-tv-xz24-9]{5}\b`,
    // Any word with a digit in it: counts, addresses, hashes, times
    String.raw`(?<![\w.:])(?=[\w.:]{0,80}?\d)[\w.:]+`,
  ].join('|'),
  'g',
);

/** Enough to tell two causes apart. */
const READ_CHARACTERS = 400;

const masked = memoised((message) =>
  message
    .replace(VARIABLE, '*')
    .replace(/\*[*\s/-]*/g, '* ')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, 200),
);

/** A message with its variable parts masked, so that the records of one cause read the same. */
export function templateOf(message: string): string {
  return masked(message.slice(0, READ_CHARACTERS));
}

/** By this a record that no rule knows joins a problem that quotes the same words. Bare data joins any. */
export function quoting(message: string): Operation {
  return operation('quote', subjectOf('message', message.startsWith('{') ? null : templateOf(message).slice(0, 60)));
}

const LONGEST_CHAIN = 8;
// Between a wrapper and the error that it wraps:  a: b     a, error: b     rpc error: code = Unknown desc = b
const WRAPS = /(?:,? (?:with )?err(?:or)?)?: (?:rpc error: )?(?:code = \w+ desc = )?|, err(?:or)?[ =]/;

/** Go wraps an error outermost first, and a Python traceback ends with its cause. Case and quotes do not count. */
export function chainOf(message: string): string[] {
  const links = message.trimEnd().replace(/\\+"/g, '"').split(WRAPS).slice(-LONGEST_CHAIN);
  return links
    .map((link) =>
      templateOf(link)
        .toLowerCase()
        .replace(/^[\s"[]+|[\s"\].]+$/g, ''),
    )
    .filter(Boolean);
}
