import type { Log } from '../../analysis/log';
import { Dump } from '../../bodies/dump/dump';
import { detach } from '../../core/text/detach';
import type { MappedText } from '../../core/text/mapped-text';
import type { LineSpan } from '../../core/text/position';
import type { Body } from '../../domains/http/exchanges/exchange';
import type { KnownSecrets } from '../../secrets/known';
import { bodyTextIn, readBody } from '../bodies/open-body';
import type { Pace } from '../pace';
import type { Aliases } from './aliases/aliases';
import { maskBytes, replaceInDump } from './dumps';
import type { Masks } from './masks';
import { maskTexts } from './texts';

/** The lines that are searched at one time. */
export interface Window extends LineSpan {
  /** The search goes on to this line, since a key or a manifest that starts in the window may end after it. */
  readonly reach: number;
  /** From `line` to `reach`. */
  readonly lines: readonly string[];
}

/** Small enough for its blocks to stay decoded while it is read again, and for its strings to die young. */
const WINDOW_CHARACTERS = 110_000;
const OVERLAP_CHARACTERS = 8000;
/** Past this, a window ends even within a block. A Secret holds at most 1 MiB. */
const LONGEST_BLOCK = 4_000_000;
// An indented line, or a line of a diff
const INSIDE_BLOCK = /^[\s+-]/;

export function* windowsOf(log: Log): Iterable<Window> {
  const { lineCount } = log.analysis;
  for (let line = 0; line < lineCount; ) {
    const lines: string[] = [];
    const readOn = (least: number): number => {
      let size = 0;
      for (let at = line + lines.length; at < lineCount && size < LONGEST_BLOCK; at++) {
        const text = log.line(at);
        if (size >= least && !INSIDE_BLOCK.test(text) && log.factsAt(at).recordLine === at) break;
        lines.push(text);
        size += text.length + 1;
      }
      return line + lines.length - 1;
    };
    const endLine = readOn(WINDOW_CHARACTERS);
    yield { line, endLine, reach: readOn(OVERLAP_CHARACTERS), lines };
    line = endLine + 1;
  }
}

export function linesOf(log: Log, line: number, endLine: number): string[] {
  return Array.from({ length: endLine + 1 - line }, (_, index) => log.line(line + index));
}

/** It tells a log from the one that replaced it, at almost no cost. */
export function hashOfLengths(lines: readonly string[]): number {
  return lines.reduce((hash, { length }) => Math.imul(hash ^ length, 0x01000193), 1);
}

/** Of a window of about 120,000. To keep more would make memory grow as fast as the log. */
const MOST_KEPT_CHARACTERS = 20_000;

/**
 * The second search, for secrets that stand somewhere else than where they were found. Taking off wrappers and reading
 * hexdumps cost more than the search itself, so what they gave the first time is kept, and they are done again only
 * where a secret is.
 */
export class Repeats {
  private readonly bytesOf = new Map<Body, string>();
  /** `rewritten` is undefined where it was too much to keep. */
  private readonly windows: (Omit<Window, 'lines'> & { readonly rewritten: string | undefined })[] = [];

  addDump(body: Body, { bytes }: Dump): void {
    this.bytesOf.set(body, bytes.toString('latin1'));
  }

  /** `texts` are those that the window's lines do not hold as they are, in one piece. */
  addWindow({ line, endLine, reach }: Window, texts: readonly MappedText[]): void {
    const fits = texts.reduce((sum, { text }) => sum + text.length, 0) <= MOST_KEPT_CHARACTERS;
    const rewritten = fits ? detach(texts.map(({ text }) => text).join('\n')) : undefined;
    this.windows.push({ line, endLine, reach, rewritten });
  }

  async mask(masks: Masks, log: Log, known: KnownSecrets, pace: Pace): Promise<void> {
    const holdsSecret = (text: string): boolean => known.findIn(text).length > 0;
    for (const [body, bytes] of this.bytesOf) {
      const secrets = known.findIn(bytes);
      if (secrets.length === 0) continue;
      const text = bodyTextIn(log, body);
      const dump = new Dump(text.text);
      for (const secret of secrets) maskBytes(masks, text, dump, secret);
      await pace.pause();
    }
    for (const { rewritten, ...window } of this.windows) {
      const lines = linesOf(log, window.line, window.reach);
      if (rewritten === undefined || holdsSecret(rewritten) || holdsSecret(lines.join('\n')))
        maskTexts(masks, log, { ...window, lines }, (text) => known.findIn(text));
      await pace.pause();
    }
  }

  /** The aliases that a search of the lines as they stand would miss: in hexdumps, and across broken lines. */
  async replace(masks: Masks, log: Log, aliases: Aliases, pace: Pace): Promise<void> {
    for (const body of this.bytesOf.keys()) {
      replaceInDump(masks, aliases, readBody(log, body));
      await pace.pause();
    }
    for (const { rewritten, ...window } of this.windows) {
      if (rewritten !== undefined && aliases.replace(rewritten) === rewritten) continue;
      maskTexts(
        masks,
        log,
        { ...window, lines: linesOf(log, window.line, window.reach) },
        (text) => aliases.changesIn(text),
        'payloads',
      );
      await pace.pause();
    }
  }
}
