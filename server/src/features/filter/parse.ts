import { type Query, QueryMistake, type QuerySpan } from './query';
import { termOf } from './terms';
import { type Token, tokensOf } from './tokens';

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
