import { type ValueSpan, valueAt } from '../text/json-members';

/** A `key=<` block's span covers its lines, each still with its tab. */
export interface PairSpan extends ValueSpan {
  readonly block?: true;
}

export const NO_FIELDS: ReadonlyMap<string, PairSpan> = Object.freeze(new Map());

// pod="shop/web"   "msg"="Reconciler error"   attempt=1
const KEY = /(?<=^|\s)(?<quote>"?)(?<key>[\w./@-][\w./@ -]{0,60}?(?<=[^ ])(?=")|[\w./@-]{1,80})\k<quote>=/g;
const BARE = /\S*/y;
const BLOCK_END = /\n ?>(?=\s|$)/g;
// A Markdown quote takes the `>` that ends a block for its own.
const LOST_BLOCK_END = /\n(?= ?\w{1,80}=|$)/g;

const IN_WORD = /[\w/]/;
const TRUE_END = /(?<!\\)"(?= {1,2}"?[\w./@-]{1,80}"?=|\s{0,8}$)/g;

/** A paste that lost a backslash has a quote inside a value:  err="Post "https://h\": timeout" node="n1" */
function pastBareQuote(text: string, value: ValueSpan): ValueSpan {
  TRUE_END.lastIndex = value.end + 1;
  return { ...value, end: TRUE_END.exec(text)?.index ?? text.length };
}

/** The `key=value` pairs of a klog or logfmt message, from `start` on. Of a repeated key, the last counts. */
export function readPairs(text: string, start: number): Map<string, PairSpan> {
  const pairs = new Map<string, PairSpan>();
  let blockEnd: RegExp | undefined;
  KEY.lastIndex = start;
  for (let match = KEY.exec(text); match; match = KEY.exec(text)) {
    const at = KEY.lastIndex;
    let value: PairSpan;
    if (text.startsWith('<\n', at)) {
      blockEnd ??= text.search(BLOCK_END) >= 0 ? BLOCK_END : LOST_BLOCK_END;
      blockEnd.lastIndex = at + 1;
      value = {
        start: at + 2,
        end: Math.max(at + 2, blockEnd.exec(text)?.index ?? text.length),
        quoted: false,
        block: true,
      };
    } else {
      value = valueAt(text, at, BARE);
      if (value.quoted && IN_WORD.test(text.charAt(value.end + 1))) value = pastBareQuote(text, value);
    }
    pairs.set(match.groups?.key ?? '', value);
    KEY.lastIndex = value.end;
  }
  return pairs;
}
