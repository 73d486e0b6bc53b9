import { type Query, QueryMistake, type QuerySpan } from './query';
import { termOf } from './terms';

const DEEPEST = 100;
const EMPTY = `the query is empty; for every record write "", which in a shell is '""'`;

/** Throws `QueryMistake`. `-` and `NOT` bind most tightly, then terms side by side, then `OR`. */
export function parseQuery(text: string): Query {
  const tokens = tokensOf(text);
  let at = 0;

  const expected = (after: Token | undefined, next: QuerySpan | undefined): QueryMistake =>
    after
      ? new QueryMistake(`expected a term after ${text.slice(after.start, after.end)}`, after)
      : new QueryMistake(next ? 'expected a term before this' : EMPTY, next ?? { start: 0, end: 1 });

  function either(depth: number): Query {
    const parts = [all(depth)];
    while (tokens[at]?.kind === 'OR') {
      at++;
      parts.push(all(depth));
    }
    return joined('or', parts);
  }

  function all(depth: number): Query {
    const parts = [one(depth)];
    for (let next = tokens[at]; next && next.kind !== 'OR' && next.kind !== ')'; next = tokens[at]) {
      if (next.kind === 'AND') at++;
      parts.push(one(depth));
    }
    return joined('and', overMidnight(parts));
  }

  function one(depth: number): Query {
    const [before, token] = [tokens[at - 1], tokens[at++]];
    if (!token || (before?.kind === '-' && before.end < token.start)) throw expected(before, token);
    if (depth > DEEPEST) throw new QueryMistake(`terms may nest ${DEEPEST} deep at most`, token);
    if ('value' in token) return termOf(token);
    if (token.kind === '-' || token.kind === 'NOT') return { kind: 'not', part: one(depth + 1) };
    if (token.kind !== '(') throw expected(before, token);
    const inside = either(depth + 1);
    if (tokens[at++]?.kind !== ')') throw new QueryMistake('this ( is never closed', token);
    return inside;
  }

  const query = either(0);
  const rest = tokens[at];
  if (rest) throw new QueryMistake('this ) closes nothing', rest);
  return query;
}

/** No time of day is both `since:23:50` and `until:00:10`, so there either will do. */
function overMidnight(parts: readonly Query[]): readonly Query[] {
  const terms = parts.filter((part) => part.kind === 'record');
  const [since, until] = ['since', 'until'].map((edge) => terms.find(({ daily }) => daily?.edge === edge));
  if (!since?.daily || !until?.daily || since.daily.ms < until.daily.ms) return parts;
  return [joined('or', [since, until]), ...parts.filter((part) => part !== since && part !== until)];
}

function joined(kind: 'and' | 'or', parts: readonly Query[]): Query {
  const [first] = parts;
  return first && parts.length === 1 ? first : { kind, parts };
}

/** `field:value`, `key=value`, or text alone, whose name is empty. */
export interface TermToken extends QuerySpan {
  readonly kind: 'field' | 'pair' | 'text' | 'regex';
  readonly name: string;
  readonly value: string;
  readonly valueStart: number;
}

/** In capitals only, since `no such file or directory` is words. */
const OPERATORS = ['OR', 'AND', 'NOT'] as const;

type Token = TermToken | (QuerySpan & { readonly kind: '(' | ')' | '-' | (typeof OPERATORS)[number] });

// pod:   but not   https://   or   Error:
const FIELD = /(?<name>[a-z]{1,40}):(?!\/\/)/y;
// controller=   app.kubernetes.io/name=
const KEY = /(?<name>[\w@][\w./@-]{0,79})=/y;
// A stamp that was copied from the log has a space:   since:2026-01-05 11:12:06   until:0105 11:12
const DAY_BEFORE_TIME = /(?<name>(?:since|until):[\d-]{4,10} )(?=\d\d?:\d\d)/y;
const ENDS_WORD = /[\s()]/;

const endsWord = (text: string, at: number): boolean => at >= text.length || ENDS_WORD.test(text.charAt(at));

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < text.length; ) {
    const sign = text.charAt(start);
    if (sign.trim() === '') {
      start++;
      continue;
    }
    const isSign = sign === '(' || sign === ')' || sign === '-';
    const token: Token = isSign ? { kind: sign, start, end: start + 1 } : wordAt(text, start);
    tokens.push(token);
    start = token.end;
  }
  return tokens;
}

function nameAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.groups?.name;
}

function wordAt(text: string, start: number): Token {
  if (text[start] === '/') return { kind: 'regex', name: '', start, valueStart: start, ...enclosedAt(text, start) };
  const field = nameAt(FIELD, text, start);
  const name = field ?? nameAt(KEY, text, start) ?? '';
  const valueStart = name === '' ? start : start + name.length + 1;
  const kind = field ? 'field' : name ? 'pair' : 'text';
  if (text[valueStart] === '"') return { kind, name, start, valueStart, ...enclosedAt(text, valueStart) };
  let end = Math.max(valueStart, start + (nameAt(DAY_BEFORE_TIME, text, start)?.length ?? 0));
  while (!endsWord(text, end)) end++;
  const value = text.slice(valueStart, end);
  const operator = OPERATORS.find((word) => word === value);
  if (kind === 'text' && operator) return { kind: operator, start, end };
  return { kind, name, value, start, valueStart, end };
}

/** What stands between two quotes or two slashes. A regex keeps its backslashes, which RE2 reads. */
function enclosedAt(text: string, start: number): { value: string; end: number } {
  const mark = text.charAt(start);
  const hint = mark === '/' ? '; to search for a path, put it in quotes' : '';
  let close = start + 1;
  while (close < text.length && text[close] !== mark) close += text[close] === '\\' ? 2 : 1;
  if (close >= text.length) throw new QueryMistake(`this ${mark} is never closed${hint}`, { start, end: start + 1 });
  const end = close + 1;
  if (mark === '/' && text[end] === 'i' && endsWord(text, end + 1))
    throw new QueryMistake('to ignore case, start the pattern with (?i)', { start: end, end: end + 1 });
  if (!endsWord(text, end))
    throw new QueryMistake(`expected a space after the closing ${mark}${hint}`, { start: end, end: end + 1 });
  const inside = text.slice(start + 1, close);
  return { value: mark === '/' ? inside : inside.replace(/\\(?<escaped>["\\])/g, '$<escaped>'), end };
}
