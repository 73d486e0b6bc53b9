import type { StepReaders, StepRun } from '../../problems/profile/profile';
import type { State } from './job';
import type { StateRun } from './reports';
import { hostOf } from './subjects';

function resultOf({ result }: State, isBlocked: boolean): StepRun['result'] {
  if (result === null) return 'undecided';
  if (result) return 'succeeded';
  return isBlocked ? 'blocked' : 'failed';
}

function stepOf({ state, minion, verdict, requisite }: StateRun): StepRun | undefined {
  // A log has a state's name but not its ID, so the name is what a log and printed output share.
  const name = state.name ?? state.id;
  if (name === null) return undefined;
  return {
    noun: 'State',
    name: state.function ? `${state.function} ${name.trim()}` : name.trim(),
    host: hostOf(minion),
    result: resultOf(state, requisite !== null),
    ms: state.ms,
    evidence: verdict,
  };
}

/** Two runs are compared state by state. */
export const SALT_STEPS: StepReaders = { state: stepOf };
