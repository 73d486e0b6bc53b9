// A secret that a sentence names:  the password for admin is x

import type { Span } from '../bodies/bytes';
import { wordsIn } from './extent';
import type { SecretKey } from './key-names';
import { couldBePassword, couldBeSecret, standsOut } from './looks';

// Not a part of a URL or of another pair
const STARTS_WORD = /(?:\s|(?<!\w=)["'`(])$|^ (?!sha\d|md5)[\w.@-]{1,64}:$/i;
// … is x   … root@localhost: x
const INTRODUCES = /(?:\b(?:is|was|to)|[:=])\s{1,8}["']?$/;
// auth.password -v x   auth admin:x
const RIGHT_AFTER = /^ (?:--?\w{1,16} |[\w.@-]{1,64}:)$/;
const RIGHT_AFTER_USER = /^ [\w.@-]{1,64}:$/;
const PROSE_CHARACTERS = 100;

/** The first word after a name that its look, and the word before it, mark as the value. */
export function valueInProse(text: string, start: number, { what, confidence }: SecretKey): Span[] {
  const [line = '', next = ''] = text.slice(start, start + 3 * PROSE_CHARACTERS).split(/\n+/, 2);
  const end = line.trimEnd().endsWith(':')
    ? text.indexOf(next, start + line.length) + next.length
    : start + line.length;
  const value = wordsIn(text, { start, end }, couldBePassword).find((span) => {
    const [lead, word] = [text.slice(start, span.start), text.slice(span.start, span.end)];
    if (lead.length > PROSE_CHARACTERS || !STARTS_WORD.test(lead)) return false;
    if (standsOut(word)) return true;
    if (confidence === 'possible') return RIGHT_AFTER_USER.test(lead) && couldBeSecret(word);
    if (INTRODUCES.test(lead)) return what === 'password' || couldBeSecret(word);
    return RIGHT_AFTER.test(lead) && couldBeSecret(word);
  });
  return value ? [value] : [];
}
