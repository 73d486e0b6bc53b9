import { rankOf } from '../../core/records/record';
import { groupBy } from '../../core/state/lists';
import type { Message } from '../../problems/profile/profile';
import { nameMaskerOf } from '../../problems/template';
import { quoteBriefly } from '../../secrets/quote';
import { type Cause, withEffects } from '../cause';
import type { Difference, NewMessage } from './comparison';
import { type Placed, type Role, templateOfMessage } from './roles';

// Tue Mar  5 08:00:00 UTC 2024
const CALENDAR =
  /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|[AP]M|UTC|GMT|[A-Z]{1,2}[SD]T)$/;

const undated = ({ level, words }: Message): Pick<Message, 'level' | 'words'> => ({
  level,
  words: words.filter((word) => !CALENDAR.test(word)),
});

export const undatedTemplateOf = (message: Message): string => templateOfMessage(undated(message));

/** Whether a message is one of these, but for a name that nothing marks as one. */
function vocabularyOf(messages: readonly Message[]): (message: Message) => boolean {
  const known = new Set(messages.map(undatedTemplateOf));
  const withoutName = nameMaskerOf(known);
  return (message) => {
    const template = undatedTemplateOf(message);
    return known.has(template) || withoutName(template) !== template;
  };
}

export const byTemplate = (messages: readonly Placed<Message>[]): Placed<Message>[][] => [
  ...groupBy(messages, undatedTemplateOf).values(),
];

export const differenceOf = ({ program }: Role, { path, mark, text }: Placed<Message>): Difference => ({
  path,
  mark,
  program,
  text: quoteBriefly(text),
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

/** The evidence of errors and warnings first, since a start-up logs errors too. Then by level, and by frequency. */
export function byNews(messages: readonly NewMessage[], causes: readonly Cause[]): NewMessage[] {
  const alarms = causes.filter(({ severity }) => severity !== 'info').flatMap(withEffects);
  const told = new Map<string, Set<number>>();
  for (const { path, problem } of alarms.flatMap(({ problems }) => problems)) {
    const lines = told.get(path) ?? new Set<number>();
    for (const { line } of problem.evidence) lines.add(line);
    told.set(path, lines);
  }
  const isTold = ({ path, mark }: NewMessage): boolean => told.get(path)?.has(mark.line) === true;
  return messages.toSorted(
    (a, b) => Number(isTold(b)) - Number(isTold(a)) || rankOf(b.level) - rankOf(a.level) || b.count - a.count,
  );
}

/** What would have come next says where a run is stuck. The rest only follows from that. */
const NEXT_MESSAGES = 3;
/** That the good run was stopped is no progress. */
const ENDING = /^(?:shutting|shutdown|stopping|stopped|exiting|terminating)$/i;

/** The messages of its first source, in the order in which each first came. */
function storyOf({ messages }: Role): Placed<Message>[] {
  const [first] = messages;
  return messages.filter(({ path, source }) => path === first?.path && source === first.source);
}

/** What the good run said once, after the last such thing that this one has said too, and before it was stopped. */
function nextIn(peer: Role, said: ReadonlySet<string>): Placed<Message>[] {
  const story = storyOf(peer);
  const stop = story.findIndex(
    ({ milestone, words }) => milestone === 'stopping' || words.some((word) => ENDING.test(word)),
  );
  const once = story
    .slice(0, stop < 0 ? undefined : stop)
    .filter(({ count, level }) => count === 1 && (level === 'info' || level === 'none'));
  const reached = once.findLastIndex((message) => said.has(undatedTemplateOf(message)));
  return reached < 0 ? [] : once.slice(reached + 1, reached + 1 + NEXT_MESSAGES);
}

/** How the good run went on from its start, where this one has not. A log that lacks the start proves nothing. */
export function missingMilestonesOf(role: Role, peers: readonly Role[]): Difference[] {
  const latest = Array.from(role.sources, ({ runs }) => runs.at(-1)?.reached ?? {});
  const started = latest.filter(({ starting }) => starting !== undefined);
  const isStuck = started.some(({ ready }) => ready === undefined);
  const isAtWork = !isStuck && latest.some(({ ready }) => ready !== undefined);
  const said = new Set(role.messages.map(undatedTemplateOf));
  // Another version may say more: `Caches are synced for endpoints`.
  const wasSaid = (message: Message): boolean => {
    const template = undatedTemplateOf(message);
    return [...said].some((other) => other.startsWith(template));
  };
  const missing = peers.flatMap((peer) => {
    const [opening] = peer.messages;
    if (started.length === 0 && !(opening?.count === 1 && said.has(undatedTemplateOf(opening)))) return [];
    const ready = peer.messages.filter((message) => message.milestone === 'ready' && (isStuck || !wasSaid(message)));
    return isAtWork ? ready : [...ready, ...nextIn(peer, said)];
  });
  return byTemplate(missing).flatMap(([first]) => (first ? differenceOf(role, first) : []));
}
