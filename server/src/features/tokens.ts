import type { SemanticTokens } from 'vscode-languageserver-types';
import type { Log } from '../analysis/log';
import type { MappedText } from '../core/text/mapped-text';
import type { LineSpan, Mark } from '../core/text/position';
import { DESCRIBE_KEY } from '../domains/kubernetes/signatures';
import { DOMAINS } from '../domains/registry';
import { accent, QUOTED } from '../domains/system/accents';
import { isFromSalt } from './jobs/salt-logs';
import { startingIn } from './locate';
import { spanHas } from './ranges';

/** The first seven are LSP's own. package.json maps the rest to scopes that the default themes colour. */
export const TOKEN_TYPES = [
  'comment',
  'string',
  'number',
  'keyword',
  'function',
  'type',
  'variable',
  'logWrapper',
  'logKey',
  'logJid',
  'logError',
  'logWarning',
  'logInfo',
  'logDebug',
  'logSuccess',
  'logInserted',
  'logDeleted',
] as const;

type TokenType = (typeof TOKEN_TYPES)[number];

/** Editors hide the rest of a longer line anyway. */
const MOST_COLUMNS = 50_000;

const BLANK = 0;
const paintOf = (type: TokenType | null): number => (type === null ? BLANK : TOKEN_TYPES.indexOf(type) + 1);

/** A type for each character of some lines. Later paint covers earlier, so the tokens that come of it never overlap. */
class Canvas {
  private readonly lines = new Map<number, Uint8Array>();

  constructor(
    private readonly log: Log,
    private readonly span: LineSpan,
  ) {}

  /** A line starts out as all wrapper, from which its payloads are then cleared. */
  mark({ line, start, end }: Mark, type: TokenType | null): void {
    if (!spanHas(this.span, line)) return;
    let columns = this.lines.get(line);
    if (!columns) {
      columns = new Uint8Array(Math.min(this.log.line(line).length, MOST_COLUMNS)).fill(paintOf('logWrapper'));
      this.lines.set(line, columns);
    }
    columns.fill(paintOf(type), start, end);
  }

  /** Paints a part of a payload, which a container runtime may have split over several lines. */
  paint(text: MappedText, start: number, end: number, type: TokenType | null): void {
    const range = text.rangeOf(start, end);
    if (range.start.line === range.end.line) {
      this.mark({ line: range.start.line, start: range.start.character, end: range.end.character }, type);
      return;
    }
    const middle = (start + end) >>> 1;
    this.paint(text, start, middle, type);
    this.paint(text, middle, end, type);
  }

  /** In LSP's encoding: five numbers a token, each place relative to the one before. */
  tokens(): number[] {
    const data: number[] = [];
    let previous = { line: 0, start: 0 };
    for (const [line, columns] of [...this.lines].sort(([a], [b]) => a - b)) {
      for (let start = 0, end = 0; start < columns.length; start = end) {
        const paint = columns[start] ?? BLANK;
        while (columns[end] === paint) end++;
        if (paint === BLANK) continue;
        data.push(
          line - previous.line,
          line === previous.line ? start - previous.start : start,
          end - start,
          paint - 1,
          0,
        );
        previous = { line, start };
      }
    }
    return data;
  }
}

// {"kind":"Pod","generation":3,"ready":true}
const JSON_TEXT = accent(
  String.raw`(?<logKey>${QUOTED}"(?=:))|(?<string>${QUOTED}"?)|(?<=[:,[] ?)(?<number>-?\d[\d.e+-]*|true|false|null)`,
);

// 00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|
const HEXDUMP_ROW =
  /^\s{0,8}(?<comment>[0-9a-f]{7}0)\s{1,2}(?<keyword>6b 38 73 00 )?(?<number>(?:[0-9a-f]{2}\s{1,2}){1,16})\s{0,50}(?<string>\|.{0,16}\|?)?/dg;

// [truncated 9397 chars]
const CUT = /(?<logWarning>\[truncated \d{1,12} chars\])/dg;

/** A later accent paints over an earlier, so the domains that know most come last. */
const ACCENTS = DOMAINS.toReversed().flatMap(({ accents }) => accents ?? []);
const RECORD_ACCENTS = ACCENTS.flatMap(({ record }) => record);
const OUTPUT_ACCENTS = ACCENTS.flatMap(({ output }) => output ?? []);

/** How far above a range the header of a diff's hunk is looked for. */
const LOOK_BACK = 200;

/** They carry the colours alone where the grammars cannot: past 20 MB, in very long lines, and behind any wrapper. */
export function semanticTokens(log: Log, span: LineSpan): SemanticTokens {
  const { analysis } = log;
  const canvas = new Canvas(log, span);
  const diffs = new Map<string, DiffReader>();
  const mayHoldDiffs = isFromSalt(analysis);
  const outputAccents = analysis.formats.includes('kubectl-describe')
    ? [DESCRIBE_KEY, ...OUTPUT_ACCENTS]
    : OUTPUT_ACCENTS;
  const from = Math.max(0, span.line - (mayHoldDiffs ? LOOK_BACK : 0));

  const payloads = [...log.payloads(from, Math.min(span.endLine, analysis.lineCount - 1))];

  // All are cleared first: the indentation that a collapsed describe is given back lies on the payload before.
  for (const { text } of payloads) canvas.paint(text, 0, text.text.length, null);
  for (const { text, source } of payloads) {
    if (mayHoldDiffs && !diffs.has(source)) diffs.set(source, new DiffReader());
    const inDiff = diffs.get(source)?.read(text.text);
    if (text.endLine < span.line) continue;

    const accents = log.factsAt(text.line).level === 'none' ? outputAccents : RECORD_ACCENTS;
    if (inDiff) canvas.paint(text, 0, text.text.length, inDiff);
    else paintPayload(canvas, text.slice(0, MOST_COLUMNS), accents);
  }
  for (const mention of startingIn(analysis.jidMentions, span.line, span.endLine)) canvas.mark(mention, 'logJid');
  return { data: canvas.tokens() };
}

function paintPayload(canvas: Canvas, payload: MappedText, accents: readonly RegExp[]): void {
  if (!paintMatches(canvas, payload, HEXDUMP_ROW)) {
    const json = payload.text.indexOf('{"');
    if (json >= 0) paintMatches(canvas, payload.slice(json), JSON_TEXT);
    for (const accent of accents) paintMatches(canvas, payload, accent);
  }
  paintMatches(canvas, payload, CUT);
}

function paintMatches(canvas: Canvas, text: MappedText, accent: RegExp): boolean {
  let matched = false;
  for (const { indices } of text.text.matchAll(accent)) {
    matched = true;
    for (const [group, place] of Object.entries(indices?.groups ?? {})) {
      if (!place) continue;
      const name = group.replace(/\d$/, '');
      canvas.paint(text, place[0], place[1], TOKEN_TYPES.find((type) => type === name) ?? null);
    }
  }
  return matched;
}

// @@ -1,4 +1,4 @@
const HUNK = /^(?<indent> {0,80})@@ -\d+(?:,(?<before>\d+))? \+\d+(?:,(?<after>\d+))? @@/;
// The names are empty in Salt's diffs:  "--- "  "+++ "
const FILE_HEADING = /^ {0,80}(?:--- |\+\+\+ )\S*$/;

/** Tells the lines of a unified diff from others that start with a sign, by counting them off against the hunk's header. */
class DiffReader {
  private indent = 0;
  private before = 0;
  private after = 0;

  /** The colour of the next line, if it has one as a part of a diff. */
  read(text: string): TokenType | undefined {
    const hunk = HUNK.exec(text)?.groups;
    if (hunk) {
      this.indent = hunk.indent?.length ?? 0;
      this.before = Number(hunk.before ?? 1);
      this.after = Number(hunk.after ?? 1);
      return 'comment';
    }
    if (this.before <= 0 && this.after <= 0) return FILE_HEADING.test(text) ? 'comment' : undefined;

    const sign = text.slice(0, this.indent).trim() === '' ? text.charAt(this.indent) : 'outdented';
    if (sign === '\\') return 'comment';
    if (!['+', '-', ' ', ''].includes(sign)) this.before = this.after = 0;
    if (sign !== '+') this.before--;
    if (sign !== '-') this.after--;
    if (sign === '+') return 'logInserted';
    return sign === '-' ? 'logDeleted' : undefined;
  }
}
