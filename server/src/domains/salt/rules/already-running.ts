import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { JID, lines, salt } from '../../examples';
import { findJids } from '../jid';
import { RUN_IN_PROGRESS } from '../output/faults';
import { EXITING_WELL, hostOf, startingStates } from '../subjects';
import { minionList } from './minion-list';

interface Facts {
  readonly function: Maybe<string>;
  readonly pid: Maybe<string>;
  readonly jid: Maybe<string>;
}

function factsOf(text: string): Facts {
  const groups = RUN_IN_PROGRESS.exec(text)?.groups;
  return { function: groups?.function, pid: groups?.pid, jid: findJids(text)[0]?.jid };
}

const REFUSAL = `The function "state.apply" is running as PID 4411 and was started at 2024, Mar 05 08:00:00.000001 with jid ${JID}`;

export const alreadyRunning = defineRule<Facts>({
  code: 'salt.already-running',
  meaning:
    'A minion does one state run at a time, so it refused this one. Wait for the other, or pass `queue=True`. If the other has hung, `saltutil.kill_job` ends it.',
  patterns: [RUN_IN_PROGRESS],
  matches: [
    [
      lines('web01:', '    Data failed to compile:', '----------', `    ${REFUSAL}`),
      `No state was run on web01: state.apply ${JID} is still running as PID 4411`,
    ],
    [salt('ERROR', 'salt.state', REFUSAL), `No state was run: state.apply ${JID} is still running as PID 4411`],
  ],
  on: {
    statement(statement, report) {
      const facts = factsOf(statement.text);
      if (facts.pid) report.add(sighting(statement), { facts, key: '' });
      return facts.pid !== undefined;
    },
    jobFault({ type, text, minion, evidence }, report) {
      if (type !== 'busy') return;
      report.add(
        { evidence, severity: 'error', counter: 'output' },
        {
          facts: factsOf(text),
          key: '',
          name: hostOf(minion),
          fails: startingStates(minion),
          finality: 'result',
          blocks: [EXITING_WELL],
        },
      );
    },
    state({ minion, verdict }, report) {
      if (report.awaiting) report.succeed(startingStates(minion), verdict);
    },
  },
  merge: keepFirst,
  describe: ({ function: called, pid, jid }, { names }) => ({
    headline: `No state was run${minionList('on', names)}: ${called}${jid ? ` ${jid}` : ''} is still running as PID ${pid}`,
    command: names[0] ? shell`salt ${names[0]} saltutil.running` : shell`salt-call saltutil.running`,
  }),
});
