import type { Job, State } from '../../domains/salt/job';

const MOST = 3;
const LEAST_MS = 500;
const LEAST_SHARE = 0.1;

/** The few states in which a job spent its time, slowest first, each with its share in words: `slowest, 62%`. */
export function slowestStates({ states }: Job): Map<State, string> {
  if (states.length < 2) return new Map();
  const total = states.reduce((sum, state) => sum + (state.ms ?? 0), 0);
  const slow = states
    .filter((state) => (state.ms ?? 0) >= Math.max(LEAST_MS, total * LEAST_SHARE))
    .sort((a, b) => (b.ms ?? 0) - (a.ms ?? 0))
    .slice(0, MOST);
  const share = (state: State): number => Math.round((100 * (state.ms ?? 0)) / total);
  return new Map(slow.map((state, place) => [state, `${place === 0 ? 'slowest' : 'slow'}, ${share(state)}%`]));
}
