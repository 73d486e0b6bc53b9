import type { Analysis } from '../../../analysis/analysis';
import type { Span } from '../../../bodies/bytes';
import { detach } from '../../../core/text/detach';
import { MappedText } from '../../../core/text/mapped-text';
import { endOfLine } from '../../../secrets/extent';
import { Addresses } from './addresses';
import { findNames, namesOfHost, namesOfUser } from './find-names';
import { Names } from './names';

// The table of aliases, as `--map` saves it.

const KINDS = ['host', 'domain', 'user', 'mail address', 'word', 'IP address', 'MAC address'] as const;

export interface Alias {
  readonly kind: (typeof KINDS)[number];
  readonly original: string;
  /** As long as the original, so that columns, wrapped lines and the lengths inside a hexdump all hold. */
  readonly alias: string;
}

export function textOfTable(aliases: readonly Alias[]): string {
  return `${JSON.stringify({ version: 1, aliases }, undefined, 2)}\n`;
}

function isAlias(entry: Partial<Record<keyof Alias, unknown>> | null): entry is Alias {
  const { kind, original, alias } = entry ?? {};
  const areTexts = typeof original === 'string' && typeof alias === 'string';
  return KINDS.some((known) => known === kind) && areTexts && original.length === alias.length && original.length > 2;
}

/** Undefined if the text is no such table. */
export function tableOf(text: string): Alias[] | undefined {
  try {
    const { version, aliases } = JSON.parse(text);
    return version === 1 && Array.isArray(aliases) && aliases.every(isAlias) ? aliases : undefined;
  } catch {
    return undefined;
  }
}

/** What to write over a span of a text. */
export interface Change extends Span {
  readonly alias: string;
}

// \n  \u003c  \x2d  \.  %40  a colour code  rsyslog's #012  and UTF-8 in a URL or among a dump's bytes
const ESCAPE =
  /\\{1,8}(?:[nrt.]|u[\da-fA-F]{4}|x[\da-fA-F]{2})|%[c-fC-F][\da-fA-F](?:%[89abAB][\da-fA-F]){1,3}|%(?:25)?[\da-fA-F]{2}|\x1b\[[\d;]{0,32}[mK]|#01[125]|[\xc2-\xef][\x80-\xbf]{1,2}/g;

function unescaped(written: string): string {
  if (/^%..%/.test(written)) return Buffer.from(written.replaceAll('%', ''), 'hex').toString().charAt(0);
  if (written >= '\xc2') return Buffer.from(written, 'latin1').toString().charAt(0);
  const digits = /(?<=[ux]|%|%25)(?:[\da-f]{2}|(?<=u)[\da-f]{4})$/i.exec(written)?.[0];
  if (digits) return String.fromCharCode(Number.parseInt(digits, 16));
  return written.endsWith('.') ? '.' : /[n2]$/.test(written) ? '\n' : ' ';
}

/** The lines that have escapes, without them. All of the text counts as one line, so that a column is an offset. */
function unescapedLines(text: string): MappedText {
  const lines: MappedText[] = [];
  const sign = new RegExp(ESCAPE);
  for (let match = sign.exec(text); match; match = sign.exec(text)) {
    const start = text.lastIndexOf('\n', match.index) + 1;
    sign.lastIndex = endOfLine(text, match.index);
    lines.push(new MappedText(text.slice(start, sign.lastIndex), 0, start).replace(ESCAPE, unescaped));
  }
  return MappedText.join(lines, '\n');
}

/** A change takes in the characters beside it that match `wider`. */
function changesBetween(text: string, replaced: string, wider?: RegExp): Change[] {
  const changes: Change[] = [];
  if (text === replaced) return changes;
  const differs = (index: number): boolean => text.charCodeAt(index) !== replaced.charCodeAt(index);
  for (let end = 0; end < text.length; end++) {
    if (!differs(end)) continue;
    let start = end;
    while (wider?.test(text.charAt(start - 1))) start--;
    while (end < text.length && (differs(end) || wider?.test(text.charAt(end)))) end++;
    changes.push({ start, end, alias: replaced.slice(start, end) });
  }
  return changes;
}

/** Learns the names and addresses in any number of texts, and then replaces each with the same alias in all of them. */
export class Aliases {
  /** By original, those that have been used. */
  private readonly used = new Map<string, Alias>();
  private readonly names = new Names((alias) => this.record(alias));
  private readonly addresses = new Addresses((alias) => this.record(alias));

  /** `words` are the user's own. `saved` is the table of an earlier run. */
  constructor(
    words: readonly string[] = [],
    private readonly saved: readonly Alias[] = [],
  ) {
    for (const entry of saved) {
      const { kind, original, alias } = entry;
      if (kind === 'IP address' || kind === 'MAC address') this.addresses.restore(entry);
      else this.names.restore({ kind, name: original }, alias);
    }
    for (const word of words) this.names.add({ kind: 'word', name: word.toLowerCase() });
  }

  /** Of this run. */
  get replaced(): Alias[] {
    return [...this.used.values()];
  }

  /** With those of earlier runs. */
  get table(): Alias[] {
    return [...this.saved.filter(({ original }) => !this.used.has(original)), ...this.replaced];
  }

  learn(text: string): void {
    for (const plain of [text, unescapedLines(text).text]) {
      for (const name of findNames(plain)) this.names.add(name);
      this.addresses.learn(plain);
    }
  }

  /** The analysis knows a minion in any of Salt's output formats. */
  learnJobs({ jobs }: Analysis): void {
    const minions = new Set(jobs.flatMap(({ minion, failedOn }) => [minion ?? '', ...failedOn.map((it) => it.minion)]));
    for (const minion of minions) for (const name of namesOfHost(minion)) this.names.add(name);
    for (const user of new Set(jobs.map(({ user }) => user ?? '')))
      for (const name of namesOfUser(user)) this.names.add(name);
  }

  /** The result is as long as the text. A backslash may or may not start an escape, so both readings are searched. */
  replace(text: string): string {
    const replaced = this.replacePlain(text);
    const plain = unescapedLines(text);
    let [result, done] = ['', 0];
    for (const { start, alias } of changesBetween(plain.text, this.replacePlain(plain.text))) {
      for (let index = 0; index < alias.length; index++) {
        const [from, to] = [plain.positionAt(start + index).character, plain.positionAt(start + index + 1).character];
        result += replaced.slice(done, from) + alias.charAt(index).repeat(to - from);
        done = to;
      }
    }
    return result + replaced.slice(done);
  }

  /** Each spans whole words, and so overrules what half of an address on a broken line was taken for. */
  changesIn(text: string): Change[] {
    return changesBetween(text, this.replace(text), /[\w.]/);
  }

  private replacePlain(text: string): string {
    return this.addresses.replace(this.names.replace(text));
  }

  private record({ kind, original, alias }: Alias): void {
    if (!this.used.has(original))
      this.used.set(detach(original), { kind, original: detach(original), alias: detach(alias) });
  }
}
