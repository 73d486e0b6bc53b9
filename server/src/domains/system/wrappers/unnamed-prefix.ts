import type { Signatures } from '../../../core/signatures';
import { isDigitAt } from '../../../core/text/digits';
import { closingQuote, unescapeMapped } from '../../../core/text/escapes';
import type { MappedText } from '../../../core/text/mapped-text';
import { ISO_STAMP, type Layer, type Wrapper, type WrapperState } from '../../../core/wrappers/wrapper';

const STAMP = new RegExp(ISO_STAMP);
// What changes from line to line, and so cannot name a source
const NOT_A_NAME =
  /^(?:[\d:.TZ+/-]+|[AP]M|UTC|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec|std(?:out|err)|info|warn(?:ing)?|error|debug|message|msg|log|line)$/i;
// The journal's prefix, CRI's, Docker's JSON, and zap's
const SURE_WRAPPER = new RegExp(
  String.raw`\b(?:[A-Z][a-z]{2} {1,2}\d\d? \d\d:\d\d:\d\d [\w.-]{1,253} [\w.-]{1,80}(?:\[\d{1,10}\])?: |${ISO_STAMP} std(?:out|err) [PF] )|\{"log":"|(?<=\s)\{"(?:level|severity)":"`,
);
const WRAPPER_WITHIN = 400;
const MOST_NAMES = 4;
// A record in its own right, whatever its members quote
const JSON_RECORD = /^\{.{0,300}?"(?:level|levelname|severity)": ?"/;

/** Where `text` stops reading like `prefix`, give or take its numbers; -1 if it does not. */
function lengthLike(prefix: string, text: string): number {
  let at = 0;
  for (let from = 0; from < prefix.length; from++, at++) {
    const wanted = prefix.charAt(from);
    const found = text.charAt(at);
    if (isDigitAt(prefix, from) && isDigitAt(text, at)) {
      while (isDigitAt(prefix, from + 1)) from++;
      while (isDigitAt(text, at + 1)) at++;
    } else if (found === '' && prefix.slice(from).trim() === '') {
      return at;
    } else if (wanted !== found) {
      return -1;
    }
  }
  return at;
}

function sourceIn(prefix: string): string {
  const words = prefix.replace(STAMP, ' ').replace(/[:-]\d+[:-]$/, ' ');
  const names = (words.match(/(?<![\w./-])[\w./-]+(?![\w./-]|"? ?=)/g) ?? []).filter((word) => !NOT_A_NAME.test(word));
  return names.length > MOST_NAMES ? '' : names.join(' ');
}

/** The inside of a quoted value after `key=` or `"key":`, or of a CSV field, which doubles its quotes. */
function unquote(line: MappedText, open: number): MappedText {
  if (/[:=] ?$/.test(line.text.slice(0, open)))
    return unescapeMapped(line.slice(open + 1, closingQuote(line.text, open)));
  let close = line.text.indexOf('"', open + 1);
  while (close >= 0 && line.text[close + 1] === '"') close = line.text.indexOf('"', close + 2);
  return line.slice(open + 1, close < 0 ? undefined : close).replace(/""/g, () => '"');
}

function layerAfter(line: MappedText, length: number): Layer {
  const prefix = line.text.slice(0, length);
  const quoted = line.text[length] === '"' && /(?:^|[,;\t=]|": ?|" : )$/.test(prefix);
  return {
    text: quoted ? unquote(line, length) : line.slice(length),
    source: sourceIn(prefix),
    stamp: STAMP.exec(prefix)?.[0],
  };
}

/** Where the first record starts, or a wrapper that is as sure a sign of one. */
function findStart(text: string, signatures: Signatures): number {
  const record = signatures.search(text);
  const before = text.slice(0, record < 0 ? WRAPPER_WITHIN : record);
  const wrapper = /:\d\d:|":"/.test(before) ? before.search(SURE_WRAPPER) : -1;
  return wrapper > 0 ? wrapper : record;
}

function peelIndentation(line: MappedText, start: number, state: WrapperState): Layer | undefined {
  if (line.line === state.unindentedLine) return undefined;
  const indented = start > 0 && line.text.slice(0, start).trim() === '';
  // A hexdump row is indented within its record, and so is whatever a klog block quotes.
  if (indented && line.text[start] !== '0' && !state.inBlock) state.indentation = line.text.slice(0, start);
  const { indentation } = state;
  if (indentation && line.text.startsWith(indentation)) {
    state.unindentedLine = line.line;
    return { text: line.slice(indentation.length) };
  }
  if (line.text !== '') state.indentation = '';
  return undefined;
}

/** Whatever stands before a known record. Its shape is then taken off the lines without a header too. */
export const unnamedPrefix: Wrapper = {
  name: 'prefix',
  examples: [
    ['row 12: [ERROR   ] one\nrow 13: two', '[ERROR   ] one\ntwo'],
    ['web-1 app [ERROR   ] one\nweb-1 app   two', '[ERROR   ] one\n  two'],
    ['2024-03-05T08:14:06Z {app="salt"} [ERROR   ] text', '[ERROR   ] text'],
    ['7,n1,"[ERROR   ] say ""one""",x\n8,n1,two', '[ERROR   ] say "one"\ntwo'],
    ['\t"MESSAGE" : "[ERROR   ] say \\"one\\"",', '[ERROR   ] say "one"'],
    ['    [ERROR   ] one\n      two\nthree\n    four', '[ERROR   ] one\n  two\nthree\n    four'],
    ['\t[ERROR   ] one\n\ttwo\n\tthree', '[ERROR   ] one\ntwo\nthree'],
  ],
  peel(line, state, signatures) {
    if (JSON_RECORD.test(line.text)) return undefined;
    // Whatever a klog block quotes is a part of its record.
    const start = state.inBlock && line.text.startsWith('\t') ? -1 : findStart(line.text, signatures);
    const unindented = peelIndentation(line, start, state);
    if (unindented) return unindented;
    for (const prefix of state.prefixes) {
      const length = lengthLike(prefix, line.text);
      if (length > 0 || (length === 0 && line.text.startsWith('"'))) return layerAfter(line, length);
    }
    const length = start > 0 && line.text[start - 1] === '"' ? start - 1 : start;
    const prefix = line.text.slice(0, Math.max(0, length));
    if (start <= 0 || (length > 0 && prefix.trim() === '')) return undefined;
    // The tab of a row in a klog block is no part of the prefix.
    state.learnPrefix(prefix.replace(/ \t$/, ' '));
    return layerAfter(line, length);
  },
};
