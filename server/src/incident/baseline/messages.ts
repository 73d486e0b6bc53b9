import { rankOf } from '../../core/records/record';
import { abridge } from '../../core/text/phrases';
import type { Message } from '../../problems/profile/profile';
import type { Difference, NewMessage } from './comparison';
import type { Placed, Role } from './roles';
import { templateOfMessage } from './roles';

// Tue Mar  5 08:00:00 UTC 2024
const CALENDAR =
  /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|[AP]M|UTC|GMT|[A-Z]{1,2}[SD]T)$/;
/** Where a good run has so many different words in one place of a message, that place holds a name. */
const LEAST_NAMES = 3;

const undated = ({ level, words }: Message): Pick<Message, 'level' | 'words'> => ({
  level,
  words: words.filter((word) => !CALENDAR.test(word)),
});

const templateOf = (message: Message): string => templateOfMessage(undated(message));

/** Its template with each word left open in turn. The first word says what happened, so it is never a name. */
function blanksOf(message: Message): string[] {
  const { level, words } = undated(message);
  return words.slice(1).map((_, index) => templateOfMessage({ level, words: words.with(index + 1, '*') }));
}

/** Whether a message is one of these, but for a name that nothing marks as one: `Key accepted from alpha`. */
function vocabularyOf(messages: readonly Message[]): (message: Message) => boolean {
  const distinct = new Map(messages.map((message) => [templateOf(message), message]));
  const fillings = new Map<string, number>();
  for (const blank of [...distinct.values()].flatMap(blanksOf)) fillings.set(blank, (fillings.get(blank) ?? 0) + 1);
  return (message) =>
    distinct.has(templateOf(message)) || blanksOf(message).some((blank) => (fillings.get(blank) ?? 0) >= LEAST_NAMES);
}

function byTemplate(messages: readonly Placed<Message>[]): Placed<Message>[][] {
  const groups = new Map<string, Placed<Message>[]>();
  for (const message of messages) {
    const template = templateOf(message);
    groups.get(template)?.push(message) ?? groups.set(template, [message]);
  }
  return [...groups.values()];
}

const differenceOf = ({ program }: Role, { path, mark, text }: Placed<Message>): Difference => ({
  path,
  mark,
  program,
  text: abridge(text),
});

export function newMessagesOf(role: Role, peers: readonly Role[]): NewMessage[] {
  const isKnown = vocabularyOf(peers.flatMap(({ messages }) => messages));
  return byTemplate(role.messages).flatMap((group) => {
    const [first] = group;
    if (!first || isKnown(first)) return [];
    return {
      ...differenceOf(role, first),
      level: first.level,
      count: group.reduce((sum, { count }) => sum + count, 0),
      places: group.map(({ path, source, shape }) => ({ path, source, shape })),
    };
  });
}

export const louderFirst = (a: NewMessage, b: NewMessage): number =>
  rankOf(b.level) - rankOf(a.level) || b.count - a.count;

/** How the good run said that it was at work, where this one has not. A log that lacks the start proves nothing. */
export function missingMilestonesOf(role: Role, peers: readonly Role[]): Difference[] {
  const latest = Array.from(role.sources, ({ runs }) => runs.at(-1)?.reached ?? {});
  const started = latest.filter(({ starting }) => starting !== undefined);
  if (started.length === 0) return [];
  const isStuck = started.some(({ ready }) => ready === undefined);
  const said = new Set(role.messages.map(templateOf));
  const milestones = peers.flatMap(({ messages }) => messages.filter(({ milestone }) => milestone === 'ready'));
  return byTemplate(milestones).flatMap(([first]) =>
    first && (isStuck || !said.has(templateOf(first))) ? differenceOf(role, first) : [],
  );
}
