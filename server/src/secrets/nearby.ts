import { matchAt, wordsIn } from './extent';
import { couldBePassword, couldBePasswordOrPhrase, couldBeSecret, isStandIn, looksRandom, standsOut } from './looks';
import { type Cued, cued, endOf, type Search, type Secret } from './search';

// No list of syntaxes is complete. So wherever a secret is spoken of, the words after it are judged by their look.

// the password for admin is x   client.login('app', 'x')   Credential(user=app, value=x)   PlainLoginModule user_app="x"
const PASSWORD = cued(
  ['pass', 'pwd', 'cred', 'log', 'sign', 'psk', 'community', 'auth', 'bind'],
  /passw|passphrase|credential|(?<![a-z/-])(?:pass|pwd|psk|creds|(?:log(?:ged|ging)?|sign(?:ed)?) ?[io]n|community|(?:authenticating|bind) as)(?![\w./-])|auth(?==?[({])|(?<=[a-z])login|(?<=-)pass(?= )|(?<= \/)pass(?=:)/iy,
);
// signing with the secret <x>   consul agent -encrypt x   Using key x
const KEY = cued(
  ['secret', 'token', 'auth', 'crypt', 'licen', 'key', 'hmac', 'cookie', 'seed'],
  /(?:secret|token|auth(?:orization)?|crypt(?:ing|ion)?|licen[cs]e|key(?:ring)?|hmac|cookie|seed)(?![a-z./-])/iy,
);
// To the end of the line or of the brackets. A colon at the end of a line leads on to the next.
const REACH = /(?:\([a-z ]{1,16}\)|[^\n})]|(?<=:[ \r]{0,2})\n{1,2}){0,80}[^\s"'})]{0,256}/y;
// What says that the next word is a name or an id:  for web01   user=   "containerID":"   SHA256:
const NAMING =
  /(?:\b(?:for|from|on|in|at|as)|user|name|secret|volume|host|node|pod|container|minion|id|hash|sum|digest|sha\d{0,3}|md5|commit|version|revision|-u)[\\"']{0,8}(?:[:=] ?| )[\\"'[(]{0,8}$/i;
// … is x   … root@localhost: x   auth admin:x
const INTRODUCES = /(?:\b(?:is|was|to)|:)\s{1,8}["']?$|^ [\w.@-]{1,64}:$/;
const HEX_KEY = /^[\da-f]{32,128}$/i;
// walnut42   Summer#2024!, but not sha256 or FieldsV1
const WORD_AND_NUMBER =
  /^(?![a-z]{1,32}v\d$|sha|aes|rsa|pkcs|base|u?int|float|amd|arm)[a-z]{3,32}[!@#$%^&*]?\d{1,8}[!@#$%^&*]{0,8}$/i;
// Qz7!w9k   Correct-Horse-9#
const WITH_SIGNS = /^(?=.{0,64}\d)(?=.{0,64}[!#$^])[^/=%]{8,64}$/;

export function findNearby(search: Search): Secret[] {
  return [...wordsAfter(search, PASSWORD, 'password', isPassword), ...wordsAfter(search, KEY, 'secret key', isKey)];
}

/** A Secret's name may be a word and a number too, so only a password is taken to be one. */
function isPassword(word: string, lead: string): boolean {
  if (WORD_AND_NUMBER.test(word) || (/^\w+$/.test(word) && couldBeSecret(word))) return true;
  const isQuotedPhrase = /["']$/.test(lead) && !couldBePassword(word);
  return isKey(word, lead) || ((INTRODUCES.test(lead) || isQuotedPhrase) && couldBePasswordOrPhrase(word));
}

/** `lead` is the text between the mention and the word. */
function isKey(word: string, lead: string): boolean {
  if (HEX_KEY.test(word) || looksRandom(word) || (WITH_SIGNS.test(word) && standsOut(word))) return true;
  return INTRODUCES.test(lead) && !word.includes('-') && couldBeSecret(word);
}

function wordsAfter(search: Search, mention: Cued, what: string, passes: typeof isKey): Secret[] {
  const { text } = search;
  return search.all(mention).flatMap((match) => {
    const from = endOf(match);
    const reach = matchAt(REACH, text, from)?.[0] ?? '';
    if (passes === isKey && !/[\d!#$^*]/.test(reach)) return [];
    return wordsIn(text, { start: from, end: from + reach.length }, ({ length }) => length >= 6).flatMap(
      ({ start, end }) => {
        const [lead, word] = [text.slice(from, start), text.slice(start, end)];
        return lead !== '' && passes(word, lead) && !NAMING.test(lead) && !isStandIn(word) ? { start, end, what } : [];
      },
    );
  });
}
