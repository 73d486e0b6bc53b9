import { expect } from 'vitest';
import { pathOfSubject } from '../../server/src/problems/subject';

/** What a problem's rule found out, and the paths of the things that still fail. */
export const factsOf = ({ code, severity, facts, unrecovered }) => ({
  ...facts,
  code,
  severity,
  failing: unrecovered.map(({ awaits: [{ subject }] }) => pathOfSubject(subject)).sort(),
});

const isAlarm = ({ severity }) => severity !== 'info';
const treeOf = ({ problems: [{ problem }], severity, effects }) => ({
  ...factsOf(problem),
  severity,
  effects: effects.map(treeOf),
});

/** The errors and warnings of an incident. It fails where nothing was read, so that an empty list means none. */
export function alarmsOf({ state, causes }) {
  expect(state).not.toBe('unknown');
  return causes.filter(isAlarm).map(treeOf);
}

/** The same for one log's problems that are not over. */
export function failuresOf({ recognised, problems }) {
  expect(recognised).toBe(true);
  return problems.filter((problem) => isAlarm(problem) && !problem.recovery).map(factsOf);
}
