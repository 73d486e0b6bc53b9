import type { Message } from '../../problems/profile/profile';
import type { Difference } from './comparison';
import { byTemplate, differenceOf, undatedTemplateOf } from './messages';
import type { Placed, Role } from './roles';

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
