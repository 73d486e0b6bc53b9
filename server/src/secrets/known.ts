import { detach } from '../core/text/detach';
import { spellingsInBase64, textOfBase64 } from './base64';
import { findLikelySecrets } from './find';
import { couldBePassword, isStandIn } from './looks';
import { PRIVATE_KEY, SECRET_VALUE, type Secret } from './secret';

const SHORTEST = 8;
const LONGEST = 1024;
const FILTER_BITS = 20;
const SMALL_SLOTS = 1 << 14;

/** Secrets that were found in one place, to be found again where nothing gives them away: in a command or a diff. */
export class KnownSecrets {
  private readonly spellings = new Set<string>();
  /** For the first characters of the spellings, their lengths. */
  private readonly lengths = new Map<string, Set<number>>();
  /** Marks the hashes of those first characters, so that most positions of a text cost one look-up. */
  private readonly filter = new Uint8Array(1 << FILTER_BITS);

  /** The same for the hashes' lowest bits. With few secrets it settles most positions, and fits the fastest cache. */
  private readonly smallFilter = new Uint8Array(SMALL_SLOTS);

  get isEmpty(): boolean {
    return this.spellings.size === 0;
  }

  /** Takes note of a secret, and of any that it holds in turn, as a connection string in base64 holds a password. */
  learn(value: string, what: string): void {
    if (value.length > LONGEST || what === PRIVATE_KEY || this.spellings.has(value)) return;
    // A Secret also holds names, such as its namespace, which would then be masked all over the log.
    const decoded = textOfBase64(value)?.trim();
    if (decoded === undefined) {
      if (isDistinctive(value, what)) this.add(value);
      if (/%(?!25)[\da-f]{2}/i.test(value)) this.learn(new URLSearchParams(`v=${value}`).get('v') ?? '', what);
      return;
    }
    if (what !== SECRET_VALUE) this.add(value);
    const inner = findLikelySecrets(decoded).map(({ start, end }) => decoded.slice(start, end));
    // bob:hunter2, of HTTP and Docker
    const password = what === SECRET_VALUE ? decoded : decoded.replace(/^[\w.@-]{1,64}:/, '');
    for (const part of [password, ...inner]) if (isDistinctive(part, what)) this.add(part);
  }

  findIn(text: string): Secret[] {
    const found: Secret[] = [];
    if (this.isEmpty) return found;
    const { filter, smallFilter } = this;
    let hash = 0;
    for (let last = 0; last < text.length; last++) {
      hash = roll(hash, text.charCodeAt(last));
      if (smallFilter[hash & (SMALL_SLOTS - 1)] === 0 || filter[hash >>> (32 - FILTER_BITS)] === 0) continue;
      const start = last + 1 - SHORTEST;
      const lengths = [...(this.lengths.get(text.slice(start, last + 1)) ?? [])];
      const length = Math.max(0, ...lengths.filter((it) => this.spellings.has(text.slice(start, start + it))));
      const end = Math.min(start + length, text.length);
      if (length > 0 && end > (found.at(-1)?.end ?? 0)) found.push({ start, end, what: 'repeat of a secret' });
    }
    return found;
  }

  private add(value: string): void {
    if (value.length < SHORTEST || this.spellings.has(value)) return;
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
      this.smallFilter[hash & (SMALL_SLOTS - 1)] = 1;
      this.filter[hash >>> (32 - FILTER_BITS)] = 1;
    }
  }
}

/** A plain word or an ordinary name would match much that is no secret. Only a password is taken to be made of words. */
function isDistinctive(value: string, what: string): boolean {
  if (couldBePassword(value)) return what.startsWith('password') || !/^[a-z]+\d{1,2}$/.test(value);
  if (!what.startsWith('password') || isStandIn(value)) return false;
  return (
    !/^[a-z]+$|^(?:kube|k8s|salt)-|^\d+$|^[a-z\d-]+(?:[./][a-z\d-]+){2}|^\d{3}-|^(?:[A-Za-z][a-z]* )+[a-z]+\.?$/.test(
      value,
    ) && !/^[A-Z][a-z]+$/.test(value)
  );
}

/** A hash of the last `SHORTEST` characters: the four bits of each leave the 32 after eight more steps. */
function roll(hash: number, code: number): number {
  return (hash << 4) | ((code ^ (code >> 4)) & 0xf);
}
