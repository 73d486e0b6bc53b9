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

const undatedTemplateOf = (message: Message): string => templateOfMessage(undated(message));

/** Whether a message is one of these, but for a name that nothing marks as one. */
function vocabularyOf(messages: readonly Message[]): (message: Message) => boolean {
  const known = new Set(messages.map(undatedTemplateOf));
  const withoutName = nameMaskerOf(known);
  return (message) => {
    const template = undatedTemplateOf(message);
    return known.has(template) || withoutName(template) !== template;
  };
}

const byTemplate = (messages: readonly Placed<Message>[]): Placed<Message>[][] => [
  ...groupBy(messages, undatedTemplateOf).values(),
];

const differenceOf = ({ program }: Role, { path, mark, text }: Placed<Message>): Difference => ({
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
export function byImportance(messages: readonly NewMessage[], causes: readonly Cause[]): NewMessage[] {
  const alarms = causes.filter(({ severity }) => severity !== 'info').flatMap(withEffects);
  const evidenceLines = new Map<string, Set<number>>();
  for (const { path, problem } of alarms.flatMap(({ problems }) => problems)) {
    const lines = evidenceLines.get(path) ?? new Set<number>();
    for (const { line } of problem.evidence) lines.add(line);
    evidenceLines.set(path, lines);
  }
  const isEvidence = ({ path, mark }: NewMessage): boolean => evidenceLines.get(path)?.has(mark.line) === true;
  return messages.toSorted(
    (a, b) => Number(isEvidence(b)) - Number(isEvidence(a)) || rankOf(b.level) - rankOf(a.level) || b.count - a.count,
  );
}

/** What would have come next says where a run is stuck. The rest only follows from that. */
const NEXT_MESSAGES = 3;
/** A shutdown is no progress. */
const ENDING = /^(?:shutting|shutdown|stopping|stopped|exiting|terminating)$/i;

/** The messages of its first source, in the order in which each first came. */
function startupOf({ messages }: Role): Placed<Message>[] {
  const [first] = messages;
  return messages.filter(({ path, source }) => path === first?.path && source === first.source);
}

/** The good run's one-time messages that follow the last one which this run has logged too, up to its shutdown. */
function nextIn(peer: Role, logged: ReadonlySet<string>): Placed<Message>[] {
  const startup = startupOf(peer);
  const stop = startup.findIndex(
    ({ milestone, words }) => milestone === 'stopping' || words.some((word) => ENDING.test(word)),
  );
  const once = startup
    .slice(0, stop < 0 ? undefined : stop)
    .filter(({ count, level }) => count === 1 && (level === 'info' || level === 'none'));
  const reached = once.findLastIndex((message) => logged.has(undatedTemplateOf(message)));
  return reached < 0 ? [] : once.slice(reached + 1, reached + 1 + NEXT_MESSAGES);
}

/** How the good run went on from its start, where this one has not. A log that lacks the start proves nothing. */
export function missingMilestonesOf(role: Role, peers: readonly Role[]): Difference[] {
  const latest = Array.from(role.sources, ({ runs }) => runs.at(-1)?.reached ?? {});
  const started = latest.filter(({ starting }) => starting !== undefined);
  const isStuck = started.some(({ ready }) => ready === undefined);
  const isReady = !isStuck && latest.some(({ ready }) => ready !== undefined);
  const logged = new Set(role.messages.map(undatedTemplateOf));
  // Another version may say more: `Caches are synced for endpoints`.
  const wasLogged = (message: Message): boolean => {
    const template = undatedTemplateOf(message);
    return [...logged].some((other) => other.startsWith(template));
  };
  const missing = peers.flatMap((peer) => {
    const [opening] = peer.messages;
    if (started.length === 0 && !(opening?.count === 1 && logged.has(undatedTemplateOf(opening)))) return [];
    const ready = peer.messages.filter((message) => message.milestone === 'ready' && (isStuck || !wasLogged(message)));
    return isReady ? ready : [...ready, ...nextIn(peer, logged)];
  });
  return byTemplate(missing).flatMap(([first]) => (first ? differenceOf(role, first) : []));
}
