import { BINARY_NOTE } from '../../analysis/analysis';
import type { Log } from '../../analysis/log';
import { ROW_CHARS } from '../../bodies/dump/row';
import { MappedText } from '../../core/text/mapped-text';
import { formatNumber, plural } from '../../core/text/phrases';
import type { LineSpan } from '../../core/text/position';
import type { Body } from '../../domains/http/exchanges/exchange';
import type { RedactedCopy, Refusal } from '../../protocol/bodies';
import { findLikelySecrets, findSecrets } from '../../secrets/find';
import { KnownSecrets } from '../../secrets/known';
import type { Secret } from '../../secrets/search';
import { readBody } from '../bodies/open-body';
import { type Pace, UNPACED } from '../pace';
import type { Aliases } from './aliases/aliases';
import { maskBody, needsDecoding } from './bodies';
import { findLooseRows, learnFromDump } from './dumps';
import { Masks } from './masks';
import { maskTexts } from './texts';
import { hashOfLengths, linesOf, Repeats, windowsOf } from './windows';

export interface Redaction {
  /** How many places were masked, by kind of secret. */
  readonly counts: ReadonlyMap<string, number>;
  /** What was masked, and any line that is too long to be copied whole. */
  readonly summary: string;
  /** The whole copy, in pieces of whole lines. It throws `ChangedLog` before a piece that its masks no longer fit. */
  pieces(): Iterable<string>;
  /** One line of that copy. */
  line(line: number): string;
}

/** Some lines of the copy, from those of the log and the number of the first. */
type CopyLines = (first: number, lines: readonly string[]) => string[];

interface Searched extends LineSpan {
  readonly lengths: number;
}

/** A log that is truncated and written anew, as logrotate's `copytruncate` does it, has other text under the masks. */
export class ChangedLog extends Error {
  constructor() {
    super('The log changed while it was being redacted, so the copy is not complete. Redact a copy of the file.');
  }
}

export const CAVEAT =
  'Read it before you share it: names, addresses and the lengths of secrets remain, and so does any secret that nothing marks as one.';

// Line 7 is longer than 32 MB; only that much of it was read.
const LOST_TEXT = /^Line \d+ is longer/;
// 2e 69 6f  |ubernetes.io|, whose pieces of names are no names
const TEXT_COLUMN = / {2}\|(?<=[\da-f]{2} {2,48}\|).{1,16}\|/g;
// https://10.0.0.1:6443/api/v1/namespaces/shop/secrets/db
const SECRETS_URL = /\/secrets(?:[/?]|$)/;

/** A body is decoded whole, with the place of each value. Measured on lists of Pods and of Secrets. */
const HEAP_PER_CHARACTER = 24;
const MB = 2 ** 20;

/** Why a log cannot be redacted, if it cannot. `heapBytes` is how much memory the caller has. */
export function refusalOf(log: Log, heapBytes: number = Number.POSITIVE_INFINITY): string | undefined {
  // Masks could not be placed in it, and a copy would only seem safe.
  if (log.analysis.notes.includes(BINARY_NOTE)) return 'This is a binary file, and only text can be redacted.';
  const neededFor = ({ line, endLine }: Body): number => HEAP_PER_CHARACTER * (endLine + 1 - line) * ROW_CHARS;
  const large = log.analysis.bodies.find((body) => body.form === 'hexdump' && neededFor(body) > heapBytes);
  if (!large) return undefined;
  const wanted = 100 * Math.ceil(neededFor(large) / MB / 100);
  return (
    `The hexdump at line ${large.line + 1} is too large to redact in a heap of ${Math.round(heapBytes / MB)} MB. ` +
    `Cut it out, or run infralog with NODE_OPTIONS=--max-old-space-size=${wanted}.`
  );
}

/** Redacts any number of logs together: a secret that is found in one is masked in all. */
export class Redactor {
  private readonly known = new KnownSecrets();

  constructor(private readonly aliases?: Aliases) {}

  /**
   * @returns The last step, to be taken once every log has been searched.
   */
  async search(log: Log, pace: Pace, path: string = ''): Promise<() => Promise<Redaction>> {
    const { known, aliases } = this;
    const masks = new Masks();
    const repeats = new Repeats();
    const ruledOut = bodiesOfOtherResources(log);
    const findAndLearn = (text: string): Secret[] => {
      const secrets = findLikelySecrets(text);
      for (const secret of secrets) known.learnIn(text, secret);
      return [...secrets, ...findLooseRows(text)];
    };
    for (const body of log.analysis.bodies.filter(needsDecoding)) {
      const open = readBody(log, body);
      maskBody(masks, open, !ruledOut.has(body), known);
      if (open.dump) repeats.addDump(body, open.dump);
      if (open.dump && aliases) learnFromDump(aliases, open);
      await pace.pause();
    }
    const searched: Searched[] = [];
    for (const window of windowsOf(log)) {
      const { unwrapped, rejoined } = maskTexts(masks, log, window, findAndLearn);
      repeats.addWindow(window, [...unwrapped, ...rejoined]);
      // Lines that were joined by a wrong guess would give names that are none.
      aliases?.learn([...window.lines, ...unwrapped.map(({ text }) => text)].join('\n').replace(TEXT_COLUMN, ''));
      const { line, endLine } = window;
      searched.push({ line, endLine, lengths: hashOfLengths(window.lines.slice(0, endLine + 1 - line)) });
      await pace.pause();
    }
    aliases?.learnJobs(log.analysis);
    aliases?.learn(path);
    if (path && log.analysis.lineCount === 1) this.searchAsValue(masks, path, log.line(0));
    return async () => {
      if (!known.isEmpty) await repeats.mask(masks, log, known, pace);
      const renames = new Masks();
      if (aliases) await repeats.replace(renames, log, aliases, pace);
      // An alias is as long as its original, so the masks still fit, and they go on top.
      const copyOf: CopyLines = (first, lines) =>
        (aliases?.replace(lines.join('\n')).split('\n') ?? lines).map((text, index) =>
          masks.apply(first + index, renames.apply(first + index, text)),
        );
      return {
        counts: masks.counts,
        summary: [describeCounts(masks.counts), ...log.analysis.notes.filter((note) => LOST_TEXT.test(note))].join(' '),
        pieces: () => maskedPieces(log, searched, copyOf),
        line: (line) => copyOf(line, [log.line(line)]).join(''),
      };
    };
  }

  /** For a file or a folder, once every log has been searched. Windows allows no asterisk there. */
  redactName(name: string): string {
    let redacted = this.aliases?.replace(name) ?? name;
    for (const { start, end } of [...this.known.findIn(name), ...findSecrets(name)])
      redacted = redacted.slice(0, start) + '_'.repeat(end - start) + redacted.slice(end);
    return redacted;
  }

  /** A file of one line is often a value, and its name the key: a mounted Secret's `password`, or /etc/hostname. */
  private searchAsValue(masks: Masks, path: string, value: string): void {
    if (/\s/.test(value.trim())) return;
    const key = `${path.slice(path.lastIndexOf('/') + 1).replace(/\.txt$/, '')}: `;
    for (const secret of findLikelySecrets(key + value).filter(({ start }) => start >= key.length)) {
      this.known.learnIn(key + value, secret);
      masks.cover(new MappedText(key + value, 0, -key.length), secret, secret.what);
    }
    this.aliases?.learn(key + value);
  }
}

export async function redact(log: Log, pace: Pace = UNPACED, aliases?: Aliases): Promise<Redaction> {
  const finish = await new Redactor(aliases).search(log, pace);
  return finish();
}

/** The bodies whose URL shows that they are no Secret. A guessed pairing shows nothing. */
function bodiesOfOtherResources({ analysis }: Log): Set<Body> {
  const others = analysis.exchanges.filter(({ url, guessed }) => url !== null && !guessed && !SECRETS_URL.test(url));
  const bodies = others.flatMap(({ requestBody, responseBody }) => [requestBody, responseBody]);
  return new Set(bodies.filter((body) => body !== null));
}

function* maskedPieces(log: Log, searched: readonly Searched[], copyOf: CopyLines): Iterable<string> {
  for (const { line, endLine, lengths } of searched) {
    const lines = linesOf(log, line, endLine);
    if (hashOfLengths(lines) !== lengths) throw new ChangedLog();
    yield `${copyOf(line, lines).join('\n')}\n`;
  }
}

export function describeCounts(counts: ReadonlyMap<string, number>): string {
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const total = sorted.reduce((sum, [, count]) => sum + count, 0);
  if (total === 0) return 'Found nothing to mask.';
  const sorts = sorted.map(([what, count]) => `${what} ×${formatNumber(count)}`);
  return `Masked ${plural(total, 'place')}: ${sorts.join(', ')}.`;
}

/** VS Code hides a larger document from extensions. */
const MOST_CHARACTERS = 50 * 1024 * 1024;
const TOO_LARGE =
  'This log is too large for a copy in the editor, past 50 MB. In a terminal: infralog redact FILE > COPY';

/** The redacted log as one text, for an editor. */
export async function redactedCopy(log: Log, pace: Pace): Promise<RedactedCopy | Refusal> {
  const refusal = refusalOf(log);
  if (refusal) return { refusal };
  let size = 0;
  for (let line = 0; line < log.analysis.lineCount; line++) {
    size += log.line(line).length + 1;
    if (size > MOST_CHARACTERS) return { refusal: TOO_LARGE };
    if (pace.isDue()) await pace.pause();
  }
  const { summary, pieces } = await redact(log, pace);
  return { text: [...pieces()].join(''), account: `${summary} ${CAVEAT}` };
}
