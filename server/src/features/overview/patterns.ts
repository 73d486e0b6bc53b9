// What the logs are made of: their messages by template.
import { isAtLeast, rankOf } from '../../core/records/record';
import { groupBy } from '../../core/state/lists';
import { printable } from '../../core/text/phrases';
import type { PlacedLog, Source } from '../../incident/history';
import type { Message } from '../../problems/profile/profile';
import { chainOf, plainWordsOf, templateOf } from '../../problems/template';
import type { Overview, Pattern } from '../../protocol/overview';
import { termText } from '../../protocol/query-text';
import { maskSecrets } from '../../secrets/mask';
import { quoteBriefly } from '../../secrets/quote';
import { placeOf, type Scope, sumOf } from './scope';

/** A message is rare if a program has it at most so often, among at least so many records. */
const RARE_COUNT = 2;
const LONG_LOG_RECORDS = 1000;
/** How long before and after a failure's start a message counts as near it. */
const NEAR_BEFORE_MS = 300_000;
const NEAR_AFTER_MS = 30_000;
/** Everything is new while a program starts. */
const STARTING_MS = 15_000;

const TRAILING_CLAUSE = /; [^:;]{1,80}$/;

/** One template of one program over all files. `log`, `source` and `message` are those of its first record. */
interface Tally {
  readonly log: PlacedLog;
  readonly source: Source;
  readonly message: Message;
  readonly firstMs: number | null;
  readonly lastMs: number | null;
  readonly count: number;
}

function join(a: Tally, b: Tally): Tally {
  const first = (b.firstMs ?? Infinity) < (a.firstMs ?? Infinity) ? b : a;
  const last = (b.lastMs ?? -Infinity) > (a.lastMs ?? -Infinity) ? b : a;
  return { ...first, lastMs: last.lastMs, count: a.count + b.count };
}

function talliesOf({ history }: Scope): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const log of history.logs) {
    const onAxis = (ms: number | null): number | null => (ms === null ? null : ms + log.shiftMs);
    for (const message of log.digest.profile?.messages ?? []) {
      const { shape, count, first, lastMs } = message;
      const source = history.sourceOf(log, message.source);
      const own = { log, source, message, count, firstMs: onAxis(first?.ms ?? null), lastMs: onAxis(lastMs) };
      const key = `${shape} ${source.program}`;
      const known = tallies.get(key);
      tallies.set(key, known ? join(known, own) : own);
    }
  }
  return [...tallies.values()];
}

/** `failed to list: sql: database is closed; reinitializing...` ends in `database is closed`. */
const innermostOf = (wording: string): string => chainOf(wording.replace(TRAILING_CLAUSE, '')).at(-1) ?? '';

function byInnermost(tallies: readonly Tally[]): Tally[] {
  const serious = tallies.filter(({ message }) => isAtLeast(message.level, 'warning'));
  return [...groupBy(serious, ({ message }) => innermostOf(message.wording))]
    .filter(
      ([error, group]) => plainWordsOf(error).length > 1 && new Set(group.map((own) => own.message.shape)).size > 1,
    )
    .map(([, group]) => group.reduce(join));
}

function nearOnset(tallies: readonly Tally[], onsetMs: number | undefined): Tally[] {
  if (onsetMs === undefined) return [];
  const distanceOf = ({ firstMs }: Tally): number => Math.abs((firstMs ?? Infinity) - onsetMs);
  const isNear = ({ firstMs, source }: Tally): boolean =>
    firstMs !== null &&
    firstMs >= Math.max(onsetMs - NEAR_BEFORE_MS, source.fromMs + STARTING_MS) &&
    firstMs <= onsetMs + NEAR_AFTER_MS;
  return tallies.filter(isNear).sort((a, b) => distanceOf(a) - distanceOf(b));
}

/** Of one level the latest come first, since the earliest are only a start-up. */
function rareAmong(tallies: readonly Tally[]): Tally[] {
  const records = new Map<string, number>();
  for (const { source, count } of tallies) records.set(source.program, (records.get(source.program) ?? 0) + count);
  const isRare = ({ source, message, count }: Tally): boolean =>
    count <= RARE_COUNT && message.level !== 'none' && (records.get(source.program) ?? 0) >= LONG_LOG_RECORDS;
  return tallies
    .filter(isRare)
    .sort((a, b) => rankOf(b.message.level) - rankOf(a.message.level) || (b.firstMs ?? 0) - (a.firstMs ?? 0));
}

export function patternsOf(scope: Scope): Pick<Overview, 'patterns' | `${'error' | 'new' | 'rare'}Patterns`> {
  const tallies = talliesOf(scope);
  const total = sumOf(tallies, ({ count }) => count);
  const rowOf = ({ log, source, message, count, firstMs, lastMs }: Tally, read = templateOf): Pattern => {
    // Plain words may be a password, so they are taken from the masked text.
    const template = printable(read(maskSecrets(message.wording)));
    return {
      template,
      count,
      share: Number((count / total).toPrecision(3)),
      level: message.level === 'none' ? null : message.level,
      source: quoteBriefly(source.program, 60),
      first: scope.timeOf(log, firstMs),
      last: scope.timeOf(log, lastMs),
      example: quoteBriefly(message.text, 300),
      query: termText('template', template),
      ...placeOf(log, message.mark),
    };
  };
  const errorRowOf = (tally: Tally): Pattern => {
    const row = rowOf(tally, innermostOf);
    const words = plainWordsOf(row.template).join('.*');
    return { ...row, query: `level:warning /(?i)${words}/` };
  };
  const byCount = (a: Tally, b: Tally): number => b.count - a.count;
  return {
    patterns: scope.list('patterns', tallies.toSorted(byCount), rowOf),
    errorPatterns: scope.list('errorPatterns', byInnermost(tallies).sort(byCount), errorRowOf),
    newPatterns: scope.list('newPatterns', nearOnset(tallies, scope.onsetMs), rowOf),
    rarePatterns: scope.list('rarePatterns', rareAmong(tallies), rowOf),
  };
}
