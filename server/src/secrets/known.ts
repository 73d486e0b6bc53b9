import { detach } from '../core/text/detach';
import { findLikelySecrets } from './find';
import { couldBePassword, couldBeSecret, isStandIn, spellingsInBase64, textOfBase64 } from './looks';
import { endOf, literally, PRIVATE_KEY, SECRET_VALUE, type Secret } from './search';

const SHORTEST = 8;
const SHORTEST_WORD = 4;
/** No word of this length turns up by chance. */
const UNMISTAKABLE = 16;
const MOST_WORDS = 1000;
const LONGEST = 1024;
const LEAD_CHARACTERS = 32;
// "db-password":"   rootPass:
const PASSWORD_KEY = /(?:pass(?:word|wd|phrase)?|pwd?)\W{1,12}$/i;
// postgres   Denied   12345678   kube-system   db.shop.svc   401-Unauthorized   Permission denied
const COMMONPLACE =
  /^(?:[A-Za-z][a-z]*|\d+)$|^(?:kube|k8s|salt|\d{3})-|^[a-z\d-]+(?:[./][a-z\d-]+){2}|^(?:[A-Za-z][a-z]* )+[a-z]+\.?$/;
const REPEAT = 'repeat of a secret';
const FILTER_BITS = 17;

/** Secrets that were found in one place, to be found again where nothing gives them away: in a command or a diff. */
export class KnownSecrets {
  private readonly spellings = new Set<string>();
  /** For the first characters of the spellings, their lengths. */
  private readonly lengths = new Map<string, Set<number>>();
  /** Marks the hashes of those first characters, so that most positions of a text cost one look-up. */
  private filter = new Uint8Array();
  /** Exposed secrets that are short or plain. Inside a longer word or name they would match by chance. */
  private readonly words = new Set<string>();
  /** Made when it is first needed. */
  private anyWord: RegExp | undefined = undefined;

  get isEmpty(): boolean {
    return this.spellings.size === 0 && this.words.size === 0;
  }

  /** A secret that is reported as exposed is masked wherever it is repeated, however ordinary it looks. */
  learn(value: string, what: string): void {
    this.learnLikely(value, what);
    if (value.length > LONGEST || what === PRIVATE_KEY || this.spellings.has(value)) return;
    if (value.length >= UNMISTAKABLE) this.add(value);
    else if (value.length >= SHORTEST_WORD && this.words.size < MOST_WORDS && !this.words.has(value)) {
      this.words.add(detach(value));
      this.anyWord = undefined;
    }
  }

  /**
   * Takes note of a secret, and of any that it holds in turn, as a connection string in base64 holds a password.
   * `lead` is the text before it, which in a Secret tells a password from a name.
   */
  private learnLikely(value: string, found: string, lead: string = ''): void {
    if (value.length > LONGEST || found === PRIVATE_KEY || this.spellings.has(value)) return;
    const what = found === SECRET_VALUE && PASSWORD_KEY.test(lead) ? 'password' : found;
    const decoded = textOfBase64(value)?.trim();
    if (isDistinctive(value, what) && (decoded === undefined || what !== SECRET_VALUE)) this.add(value);
    if (/%(?!25)[\da-f]{2}/i.test(value)) this.learnLikely(new URLSearchParams(`v=${value}`).get('v') ?? '', what);
    if (decoded === undefined) return;
    // bob:hunter2, of HTTP and Docker
    const own = found === SECRET_VALUE ? decoded : decoded.replace(/^[\w.@-]{1,64}:/, '');
    if (isDistinctive(own, what)) this.add(own);
    for (const inner of findLikelySecrets(decoded)) this.learnLikely(decoded.slice(inner.start, inner.end), inner.what);
  }

  /** Learns what was found in a text. */
  learnIn(text: string, { start, end, what, isCertain }: Secret, value: string = text.slice(start, end)): void {
    if (isCertain) this.learn(value, what);
    else this.learnLikely(value, what, text.slice(Math.max(0, start - LEAD_CHARACTERS), start));
  }

  findIn(text: string): Secret[] {
    return [...this.spellingsIn(text), ...this.wordsIn(text)];
  }

  private wordsIn(text: string): Secret[] {
    if (this.words.size === 0) return [];
    // It may follow an escaped line break or a short flag. It is no part of `/srv/salt` or `salt-minion`.
    this.anyWord ??= new RegExp(
      String.raw`(?:(?<!\w[.-]?|/)|(?<=\\[nt]| -[a-z]))(?:${literally([...this.words]).source})(?![./-]?\w)`,
      'g',
    );
    return Array.from(text.matchAll(this.anyWord), (match) => ({
      start: match.index,
      end: endOf(match),
      what: REPEAT,
    }));
  }

  private spellingsIn(text: string): Secret[] {
    const found: Secret[] = [];
    if (this.spellings.size === 0) return found;
    const { filter } = this;
    let hash = 0;
    for (let last = 0; last < text.length; last++) {
      hash = roll(hash, text.charCodeAt(last));
      if (filter[slotOf(hash)] === 0) continue;
      const start = last + 1 - SHORTEST;
      let length = 0;
      for (const own of this.lengths.get(text.slice(start, last + 1)) ?? [])
        if (own > length && this.spellings.has(text.slice(start, start + own))) length = own;
      const end = Math.min(start + length, text.length);
      if (length > 0 && end > (found.at(-1)?.end ?? 0)) found.push({ start, end, what: REPEAT });
    }
    return found;
  }

  private add(value: string): void {
    if (value.length < SHORTEST || this.spellings.has(value)) return;
    // Most logs hold no secret, and a bundle has thousands of them.
    if (this.spellings.size === 0) this.filter = new Uint8Array(1 << FILTER_BITS);
    const own = detach(value);
    const bytes = Buffer.from(own);
    const spellings = [
      ...[own, encodeURIComponent(bytes.toString()), JSON.stringify(own).slice(1, -1), bytes.toString('hex')],
      ...[bytes.toString('base64'), ...spellingsInBase64(own)],
    ];
    for (const spelling of spellings.filter(({ length }) => length >= SHORTEST)) {
      const start = spelling.slice(0, SHORTEST);
      this.spellings.add(spelling);
      this.lengths.set(start, (this.lengths.get(start) ?? new Set<number>()).add(spelling.length));
      let hash = 0;
      for (let index = 0; index < SHORTEST; index++) hash = roll(hash, start.charCodeAt(index));
      this.filter[slotOf(hash)] = 1;
    }
  }
}

/** A plain word or an ordinary name would match much that is no secret. Only a password is taken to be made of words. */
function isDistinctive(value: string, what: string): boolean {
  if (!what.startsWith('password')) return couldBeSecret(value);
  return couldBePassword(value) || !(isStandIn(value) || COMMONPLACE.test(value));
}

/** A hash of the last `SHORTEST` characters: the four bits of each leave the 32 after eight more steps. */
function roll(hash: number, code: number): number {
  return (hash << 4) | ((code ^ (code >> 4)) & 0xf);
}

/** Fibonacci hashing, so that all eight characters count. */
const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
