import { detach } from '../../../core/text/detach';
import { SHORTEST_NAME } from '../../../protocol/redaction';
import { literally } from '../../../secrets/search';
import type { Alias } from './aliases';
import { publicEndOf } from './common-names';
import type { Name } from './find-names';

const WORD = /\p{L}+/gu;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** Few real words start so, and an alias must not read as one. */
const [INITIALS, VOWELS, CONSONANTS] = ['zxqjvk', 'aeiou', 'bdfgklmnprstvz'];
/** After so many that are taken, any letters will do, and after twice as many also those of another original. */
const MOST_TRIES = 200;

/** The same length keeps İ, whose lower case has two characters, from shifting the text. */
const lowerCase = (text: string): string => text.replaceAll('İ', 'i').toLowerCase();

/** The part of a name that is replaced. */
function ownPartOf({ kind, name }: Name): string {
  return kind === 'domain' || kind === 'mail address'
    ? name.slice(0, name.length - publicEndOf(name.slice(name.indexOf('@') + 1)).length)
    : name;
}

/** Whether it stands alone, or as a part of `etcd-atlas` or `etcdAtlas`. `worker-2` also starts `worker-21`. */
function standsAt(text: string, start: number, { kind, name }: Name): boolean {
  const [before, end] = [text.slice(Math.max(0, start - 1), start + 1), start + name.length];
  if (kind === 'word' && name.length > SHORTEST_NAME) return true;
  // Nothing turns into such a name by chance, and in protobuf or CBOR the byte beside it may read as a letter.
  if (kind === 'host' && name.length >= 8 && /[\d-]/.test(name)) return true;
  const isLong = name.length >= 6;
  const startsWord = start === 0 || !/^[a-z\d]/i.test(before) || (isLong && /^(?:\d\D|[a-z][A-Z])/.test(before));
  return startsWord && !(isLong ? /^.[a-z]|^[A-Z]{2}/ : /^.[a-zA-Z]/).test(text.slice(end - 1, end + 1));
}

/**
 * Aliases for names. Each run of letters has one of its own, and digits and signs stay, so `web-1.acme.com` and
 * `web-2.acme.com` are still alike.
 */
export class Names {
  private readonly names = new Map<string, Name>();
  /** For the first characters of the names, their lengths, the longest first. */
  private readonly lengths = new Map<string, number[]>();
  private anyStart: RegExp | undefined = undefined;
  private readonly words = new Map<string, string>();
  private readonly taken = new Set<string>();
  private readonly originals = new Set<string>();
  /** A fixed sequence will do: an alias depends on the order of the words, and so tells nothing of their letters. */
  private seed = 1;

  constructor(private readonly record: (alias: Alias) => void) {}

  add({ kind, name: found }: Name): void {
    const before = this.names.get(found);
    if (before && (kind !== 'word' || before.kind === 'word')) return;
    const name = detach(lowerCase(found));
    this.names.set(name, { kind, name });
    for (const word of name.match(WORD) ?? []) this.originals.add(word);
    const start = name.slice(0, SHORTEST_NAME);
    const lengths = new Set(this.lengths.get(start)).add(name.length);
    this.lengths.set(
      start,
      [...lengths].sort((a, b) => b - a),
    );
    this.anyStart = undefined;
  }

  restore(name: Name, alias: string): void {
    this.add(name);
    for (const { 0: word, index } of ownPartOf(name).matchAll(WORD))
      this.assign(word, alias.slice(index, index + word.length));
  }

  replace(text: string): string {
    if (this.names.size === 0) return text;
    this.anyStart ??= literally([...this.lengths.keys()], 'g');
    const { anyStart } = this;
    const lower = lowerCase(text);
    let [replaced, done] = ['', 0];
    for (let match = anyStart.exec(lower); match; match = anyStart.exec(lower)) {
      const { index } = match;
      const name = this.nameAt(text, lower, index);
      anyStart.lastIndex = index + (name?.name.length ?? 1);
      if (!name) continue;
      replaced += text.slice(done, index) + inCaseOf(text.slice(index, anyStart.lastIndex), this.aliasOf(name));
      done = anyStart.lastIndex;
    }
    return replaced + text.slice(done);
  }

  private nameAt(text: string, lower: string, index: number): Name | undefined {
    for (const length of this.lengths.get(lower.slice(index, index + SHORTEST_NAME)) ?? []) {
      const name = this.names.get(lower.slice(index, index + length));
      if (name && standsAt(text, index, name)) return name;
    }
    return undefined;
  }

  private aliasOf(name: Name): string {
    const own = ownPartOf(name);
    const alias = own.replace(WORD, (word) => this.words.get(word) ?? this.invent(word)) + name.name.slice(own.length);
    this.record({ kind: name.kind, original: name.name, alias });
    return alias;
  }

  private invent(word: string): string {
    for (let tries = 0; ; tries++) {
      const choicesAt = (index: number): string =>
        tries > MOST_TRIES ? LETTERS : index === 0 ? INITIALS : index % 2 === 1 ? VOWELS : CONSONANTS;
      const alias = Array.from({ length: word.length }, (_, index) => this.pick(choicesAt(index))).join('');
      const isFree = !this.taken.has(alias) && (tries > 2 * MOST_TRIES ? alias !== word : !this.originals.has(alias));
      // Words of one letter can run out.
      if (isFree || tries > 4 * MOST_TRIES) return this.assign(word, alias);
    }
  }

  private assign(word: string, alias: string): string {
    this.words.set(word, alias);
    this.taken.add(alias);
    return alias;
  }

  private pick(letters: string): string {
    this.seed = (this.seed * 48271) % 0x7fffffff;
    return letters.charAt(this.seed % letters.length);
  }
}

function inCaseOf(written: string, alias: string): string {
  if (written === written.toLowerCase()) return alias;
  return alias.replace(/./gs, (letter, index: number) =>
    /\p{Lu}/u.test(written.charAt(index)) ? letter.toUpperCase() : letter,
  );
}
