import type { Operation, Subject } from '../../problems/subject';
import { operation, processOf, subjectOf } from '../../problems/subject';
import { templateOf } from '../../problems/template';
import type { State } from './job';
import type { StateRun } from './reports';
import { hostOf } from './subjects';

/** A log has a state's name but not its ID, and terse output has either; the name is what they share most often. */
export function keyOfState({ name, function: called, reason }: State): string {
  return name === null ? templateOf(reason ?? '') : `${called} ${name.trim().slice(0, 300)}`;
}

// web01, or db.example.test. A plain word may as well be a package's name.
const HOST_LIKE = /[\d.]/;

/** The same for all minions, although a template has put each one's own name into the state's. */
export function keyAcrossMinions(state: State, minion: string | null): string {
  return minion && HOST_LIKE.test(minion) ? keyOfState(state).replaceAll(minion, '*') : keyOfState(state);
}

export function stateSubject(state: State, on: Subject | null): Subject {
  return subjectOf('state', keyOfState(state), on);
}

export function applying({ state, minion, verdict }: StateRun): Operation {
  // A minion that is not named is known only by the log that it writes.
  const isNamed = hostOf(minion) !== null;
  const on = subjectOf('minion', minion ?? 'local', verdict.source || !isNamed ? processOf(verdict) : null);
  return operation('apply', stateSubject(state, on));
}
