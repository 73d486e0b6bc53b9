// What an overview lists: masters, minions, the states that ran and those that made changes.
import { evidenceIn } from '../../core/trackers/evidence';
import type { DomainChanges } from '../../problems/changes';
import type { DomainProfile, StepRun } from '../../problems/profile/profile';
import { quoteCommand } from '../../secrets/quote';
import type { State } from './job';
import type { StateRun } from './reports';
import { hostOf, minionSubject } from './subjects';

// Setting up the Salt Minion "web01"
const SETTING_UP = /^Setting up the Salt (?:Master|Minion "(?<minion>[^"]{1,253})")/;

/** By its name, which a log and printed output share. A command's arguments could be passwords. */
export function shownNameOf({ id, name, function: called }: Pick<State, 'id' | 'name' | 'function'>): string {
  const own = (name ?? id ?? '').trim();
  return called?.startsWith('cmd.') ? quoteCommand(own) : own;
}

function stepOf({ state, minion, verdict, requisite, seenIn }: StateRun): StepRun | undefined {
  const { id, function: call, result, changed, ms } = state;
  // A log has a state's name but not its ID, so the name is what a log and printed output share.
  const name = (state.name ?? id)?.trim();
  if (name === undefined) return undefined;
  // In a log, a state without a result may only have been cut off.
  const wouldChange = result === null && (changed || seenIn === 'output');
  const failure = requisite === null ? 'failed' : 'blocked';
  return {
    noun: 'State',
    name: call ? `${call} ${name}` : name,
    id,
    call,
    change: wouldChange ? 'would change' : result && changed ? 'changed' : null,
    host: hostOf(minion),
    result: result === null ? 'undecided' : result ? 'succeeded' : failure,
    ms,
    evidence: verdict,
  };
}

export const SALT_CHANGES: DomainChanges & DomainProfile = {
  steps: { state: stepOf },
  changeCues: ['setting up the salt m'],
  changes: {
    record(record) {
      const match = record.family === 'salt' && SETTING_UP.exec(record.head);
      const minion = match ? match.groups?.minion : undefined;
      return match ? [{ kind: minion ? 'minion' : 'master', name: minion ?? null, evidence: evidenceIn(record) }] : [];
    },
    minionReturn: ({ minion, evidence }) => [{ kind: 'minion', name: minion, evidence }],
    state({ state, minion, verdict: evidence }) {
      if (!state.changed || state.result !== true) return undefined;
      const text = `State ${[state.function, shownNameOf(state)].filter(Boolean).join(' ')} made changes`;
      const host = hostOf(minion);
      return [{ kind: 'state', text, host, subject: host ? minionSubject(host) : undefined, evidence }];
    },
  },
};
