import type { Message, Step } from '../../problems/profile/profile';
import { quoteBriefly } from '../../secrets/quote';
import type { History, Source } from '../history';

export type Placed<T> = T & { readonly path: string };

/** The sources that do one job, such as the kubelets of all nodes, with all their messages and steps. */
export interface Role {
  /** Fit to be shown. */
  readonly program: string;
  readonly sources: Set<Source>;
  readonly messages: Placed<Message>[];
  readonly steps: Placed<Step>[];
  /** Only its file's name says what it is, and that may be `good.log`. */
  isNamedByFile: boolean;
}

// web-6c7d9f5b8-q2m4x     worker[4c1e9a7b03d2]     web01
const INSTANCE = /(?:-[bcdf-hj-np-tv-xz24-9]{6,10})?-[bcdf-hj-np-tv-xz24-9]{5}\b|[\da-f]{8,64}|[\d\W_]/g;
const PROGRAM_CHARACTERS = 40;
/** Two sources match when they share this fraction of their messages. Programs that only share a library share less. */
const LEAST_SHARE = 1 / 3;

export const templateOfMessage = ({ level, words }: Pick<Message, 'level' | 'words'>): string =>
  `${level} ${words.join(' ')}`;

/** By their programs' names, without what tells one instance from another. */
export function rolesOf(history: History): Map<string, Role> {
  const roles = new Map<string, Role>();
  for (const log of history.logs) {
    const { path, digest, origin } = log;
    const known = new Map<string, Role>();
    const roleOf = (name: string): Role => {
      const met = known.get(name);
      if (met) return met;
      const source = history.sourceOf(log, name);
      const key = source.program.toLowerCase().replace(INSTANCE, '');
      const program = quoteBriefly(source.program, PROGRAM_CHARACTERS);
      const role = roles.get(key) ?? { program, sources: new Set(), messages: [], steps: [], isNamedByFile: true };
      role.sources.add(source);
      role.isNamedByFile &&= name === '' && origin.subject === null;
      roles.set(key, role);
      known.set(name, role);
      return role;
    };
    for (const { source } of digest.runs) roleOf(source);
    for (const name of digest.problems.flatMap(({ evidence }) => evidence.map(({ source }) => source))) roleOf(name);
    for (const message of digest.profile?.messages ?? []) roleOf(message.source).messages.push({ ...message, path });
    for (const step of digest.profile?.steps ?? []) roleOf(step.source).steps.push({ ...step, path });
  }
  return roles;
}

const traitsOf = ({ messages, steps }: Role): Set<string> =>
  new Set([...messages.map(templateOfMessage), ...steps.map(({ name }) => name)]);

function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const [fewer, more] = a.size <= b.size ? [a, b] : [b, a];
  return [...fewer].filter((trait) => more.has(trait)).length;
}

/** Two files may both be `output.log`, and yet be in formats that have nothing in common. */
function canBeAlike(a: Role, b: Role): boolean {
  const familiesOf = ({ messages }: Role): Set<string> =>
    new Set(messages.filter(({ level }) => level !== 'none').map(({ family }) => family));
  const [own, other] = [familiesOf(a), familiesOf(b)];
  return own.size === 0 || other.size === 0 || countShared(own, other) > 0;
}

/** For each role, those of the good run that do the same job: by name, and failing that by their messages. */
export function matchRoles(now: ReadonlyMap<string, Role>, good: ReadonlyMap<string, Role>): Map<Role, Role[]> {
  const goodTraits = Array.from(good, ([key, role]) => ({ key, role, traits: traitsOf(role) }));
  const matches = new Map<Role, Role[]>();
  for (const [key, role] of now) {
    const namesake = good.get(key);
    const traits = traitsOf(role);
    // A run that was cut short has few messages, so the smaller set counts, unless there is a match by name too.
    const sizeOf = namesake ? Math.max : Math.min;
    const alike = goodTraits.filter(
      (other) =>
        !now.has(other.key) &&
        (other.role.isNamedByFile || (role.isNamedByFile && !namesake)) &&
        countShared(traits, other.traits) >= Math.max(1, LEAST_SHARE * sizeOf(traits.size, other.traits.size)),
    );
    const all = [...(namesake && canBeAlike(role, namesake) ? [namesake] : []), ...alike.map((other) => other.role)];
    if (all.length > 0) matches.set(role, all);
  }
  return matches;
}
