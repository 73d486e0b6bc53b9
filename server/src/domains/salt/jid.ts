import { isDigitAt } from '../../core/text/digits';

const DIGITS = 20;

// 20261225035251605157, or with `unique_jid` 20261225035251605157_18004: digits that read as a date and a time.
const JID =
  /(?<![0-9A-Za-z])20\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:[01]\d|2[0-3])[0-5]\d[0-5]\d{7}(?:_\d{1,10})?(?![0-9A-Za-z])/y;

/** For where the words before it already say that a jid follows. */
export const ANY_JID = String.raw`\d{20}(?:_\d+)?`;

const NONE: readonly FoundJid[] = [];

export interface FoundJid {
  readonly jid: string;
  readonly index: number;
}

/** Runs on every Salt line. Twenty digits in a row cannot hide between two probes twenty apart, so it reads no more. */
export function findJids(text: string, from: number = 0): readonly FoundJid[] {
  let found: FoundJid[] | undefined;
  for (let probe = from + DIGITS - 1; probe < text.length; probe += DIGITS) {
    if (!isDigitAt(text, probe)) continue;
    let index = probe;
    while (index > 0 && isDigitAt(text, index - 1)) index--;
    while (probe + 1 < text.length && isDigitAt(text, probe + 1)) probe++;
    if (probe + 1 - index !== DIGITS) continue;
    JID.lastIndex = index;
    const jid = JID.exec(text)?.[0];
    if (jid === undefined) continue;
    found ??= [];
    found.push({ jid, index });
  }
  return found ?? NONE;
}
