import { groupBy } from '../../core/state/lists';
import { formatDuration } from '../../core/text/duration';
import { abridge } from '../../core/text/phrases';
import type { Step } from '../../problems/profile/profile';
import { withoutIds } from '../../problems/template';
import { quoteBriefly } from '../../secrets/quote';
import type { Difference, StepChange } from './comparison';
import type { Placed, Role } from './roles';

/** A step is slower if it takes this many times as long, and at least this much longer. */
const SLOWER_TIMES = 3;
const SLOWER_MS = 2000;

const RESULTS: Readonly<Record<Step['result'], string>> = {
  failed: 'failed',
  blocked: 'was blocked',
  undecided: 'has no result',
  succeeded: 'succeeded',
};

/** Finds the same step: on the same host if it can, then on any, and then with other versions or ids in its name. */
function finderOf(steps: readonly Step[]): (step: Step) => readonly Step[] {
  const keys = [
    ({ host, name }: Step) => `${host}\n${name}`,
    ({ name }: Step) => name,
    ({ name }: Step) => withoutIds(name),
  ];
  const indexes = keys.map((keyOf) => ({ keyOf, groups: groupBy(steps, keyOf) }));
  return (step) => indexes.map(({ keyOf, groups }) => groups.get(keyOf(step))).find(Boolean) ?? [];
}

function differenceOf({ program }: Role, step: Placed<Step>, fact: string): Difference {
  const { path, mark, noun, name, host } = step;
  const on = host === null ? '' : ` on ${quoteBriefly(host, 60)}`;
  return { path, mark, program, text: `${noun} ${abridge(name, 100)}${on} ${fact}` };
}

function changeOf(role: Role, step: Placed<Step>, good: readonly Step[]): StepChange | undefined {
  const [first] = good;
  if (!first) return undefined;
  if (!good.some(({ result }) => result === step.result)) {
    const fact = `${RESULTS[step.result]}; in the good run it ${RESULTS[first.result]}`;
    return { ...differenceOf(role, step, fact), change: 'result' };
  }
  const goodMs = good.reduce((most, { slowestMs }) => Math.max(most, slowestMs ?? -1), -1);
  if (step.ms === null || goodMs < 0 || step.ms < Math.max(SLOWER_TIMES * goodMs, goodMs + SLOWER_MS)) return undefined;
  const fact = `took ${formatDuration(step.ms)}; in the good run ${formatDuration(goodMs)}`;
  return { ...differenceOf(role, step, fact), change: 'slower' };
}

export function changedStepsOf(role: Role, peers: readonly Role[]): StepChange[] {
  const find = finderOf(peers.flatMap(({ steps }) => steps));
  const order = ({ result }: Step): number => Object.keys(RESULTS).indexOf(result);
  return role.steps
    .toSorted((a, b) => order(a) - order(b) || (b.ms ?? 0) - (a.ms ?? 0))
    .flatMap((step) => changeOf(role, step, find(step)) ?? []);
}

/** Those of the good run that never ran. Where the two have no step in common, they were not the same work. */
export function missingStepsOf(role: Role, peers: readonly Role[]): Difference[] {
  const find = finderOf(role.steps);
  const good = peers.flatMap(({ steps }) => steps);
  const missing = good.filter((step) => find(step).length === 0);
  if (missing.length === good.length) return [];
  return [...groupBy(missing, ({ name }) => name).values()].flatMap(([step]) =>
    step ? differenceOf(role, { ...step, host: null }, 'did not run') : [],
  );
}
