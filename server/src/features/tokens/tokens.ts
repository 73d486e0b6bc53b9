import type { SemanticTokens } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import type { MappedText } from '../../core/text/mapped-text';
import type { LineSpan } from '../../core/text/position';
import { DESCRIBE_KEY } from '../../domains/kubernetes/accents';
import { isFromSalt } from '../jobs/salt-logs';
import { startingIn } from '../locate';
import { CUT, HEXDUMP_ROW, JSON_TEXT, OUTPUT_ACCENTS, RECORD_ACCENTS } from './accents';
import { Canvas, MOST_COLUMNS } from './canvas';
import { DiffReader } from './diff';
import { TOKEN_TYPES } from './legend';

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
