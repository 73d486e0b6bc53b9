// Nearly every line of a large Salt log has the default header, and the trackers need its parts. Reading them from the
// line's codes takes 6% off the whole pass. This accepts only what `SALT_HEADER` accepts too, and leaves it the rest.
import { CODES, codeTable, wordAt } from '../../../core/text/codes';
import type { SaltStart } from './salt-start';

const SPACE = 0x20;
const ZERO = 0x30;
const TWO = 0x32;
const COLON = 0x3a;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;

const DIGITS = codeTable(/\d/);
const BLANKS = codeTable(/ /);
const IN_LOGGER = codeTable(/[\w.-]/);

function endOfRun(from: number, end: number, table: Uint8Array): number {
  const codes = CODES;
  let at = from;
  while (at < end && table[codes[at] ?? 0] === 1) at++;
  return at;
}

/** For each four characters of a template, in which `0` is any digit: their word, and the room above each byte. */
function shapeOf(template: string): Int32Array {
  const wanted = Buffer.from(template, 'latin1');
  const room = Buffer.from(wanted.map((code) => (code === ZERO ? 0x7f - 9 : 0x7f)));
  const starts = Array.from({ length: template.length / 4 }, (_, index) => index * 4);
  return Int32Array.from(starts.flatMap((at) => [wanted.readInt32LE(at), room.readInt32LE(at)]));
}

/** A digit differs from `0` by at most 9. Any greater difference, added to its room, reaches the byte's top bit. */
function hasShape(at: number, shape: Int32Array): boolean {
  let sums = 0;
  for (let index = 0; index < shape.length; index += 2)
    sums |= (wordAt(at + 2 * index) ^ (shape[index] ?? 0)) + (shape[index + 1] ?? 0);
  return (sums & 0x80808080) === 0;
}

const STAMP = '0000-00-00 00:00:00,000 ';
const STAMP_SHAPE = shapeOf(STAMP);
const LEVEL_SHAPES = ['INFO', 'DEBUG', 'ERROR', 'WARNING', 'TRACE'].map((level) => shapeOf(`][${level.padEnd(8)}][`));
const LEVEL_LENGTH = '][INFO    ]['.length;
const MOST_PID_DIGITS = 9;

/** Where the bracket after the logger should close: past its padding, and past `:321 ` where it has that. */
function afterLogger(loggerEnd: number, end: number): number {
  const padded = endOfRun(loggerEnd, end, BLANKS);
  if (CODES[padded] !== COLON) return padded;
  const numberEnd = endOfRun(padded + 1, Math.min(end, padded + 7), DIGITS);
  return numberEnd === padded + 1 ? padded : endOfRun(numberEnd, Math.min(end, numberEnd + 4), BLANKS);
}

function isLevelAt(at: number): boolean {
  for (const shape of LEVEL_SHAPES) if (hasShape(at, shape)) return true;
  return false;
}

// 2026-12-25 04:52:52,132 [salt.state       :321 ][INFO    ][18172] message
export function usualSaltStart(start: number, end: number): SaltStart | undefined {
  const codes = CODES;
  if (codes[start] !== TWO || codes[start + STAMP.length] !== OPEN_BRACKET || !hasShape(start, STAMP_SHAPE))
    return undefined;
  const logger = start + STAMP.length + 1;
  const loggerEnd = endOfRun(logger, end, IN_LOGGER);
  const close = afterLogger(loggerEnd, end);
  if (loggerEnd === logger || !isLevelAt(close)) return undefined;
  const pidStart = close + LEVEL_LENGTH;
  const pidEnd = endOfRun(pidStart, Math.min(end, pidStart + MOST_PID_DIGITS), DIGITS);
  const message = pidEnd + 2;
  if (pidEnd === pidStart || message >= end || codes[pidEnd] !== CLOSE_BRACKET || codes[pidEnd + 1] !== SPACE)
    return undefined;
  // The header may go on with a jid.
  if (codes[message] === SPACE || codes[message] === OPEN_BRACKET) return undefined;
  let pid = 0;
  for (let at = pidStart; at < pidEnd; at++) pid = pid * 10 + (codes[at] ?? 0) - ZERO;
  return {
    signature: 'salt',
    length: message - start,
    loggerStart: logger - start,
    loggerEnd: loggerEnd - start,
    levelStart: close + 2 - start,
    pid,
  };
}
