// 20261225035251605157, or with `unique_jid` 20261225035251605157_18004: digits that read as a date and a time.
const JID =
  /(?<![0-9A-Za-z])20\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:[01]\d|2[0-3])[0-5]\d[0-5]\d{7}(?:_\d{1,10})?(?![0-9A-Za-z])/g;

/** For where the words before it already say that a jid follows. */
export const ANY_JID = String.raw`\d{20}(?:_\d+)?`;

interface FoundJid {
  readonly jid: string;
  readonly index: number;
}

export function findJids(text: string, from: number = 0): FoundJid[] {
  const found: FoundJid[] = [];
  JID.lastIndex = from;
  for (let match = JID.exec(text); match; match = JID.exec(text)) found.push({ jid: match[0], index: match.index });
  return found;
}
