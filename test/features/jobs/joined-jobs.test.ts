import { expect, it } from 'vitest';
import { joinJobs } from '../../../server/src/features/jobs/joined-jobs';
import { analyse, salt } from '../../domains/lines';

const JID = '20240305080000000001';

/** Of each job, its parts as `function on minion`. */
const partsOf = (logs) =>
  joinJobs(Object.entries(logs).map(([name, lines]) => ({ name, analysis: analyse(lines) }))).map(({ parts }) =>
    parts.map(({ job }) => `${job.function} on ${job.minion}`),
  );

const master = [
  salt(1, `User kim Published command test.ping with jid ${JID}`),
  salt(1, `Got return from web01 for job ${JID}`),
  salt(1, `Got return from db01 for job ${JID}`),
];
const started = [salt(7, `Starting a new job ${JID} with PID 7`)];

it("takes the function from the master's log, and the minion that it names from the file's name", () => {
  expect(partsOf({ master, 'logs/minion-web01.log': started })).toEqual([['test.ping on null', 'test.ping on web01']]);
});

it('names no minion where the name of the file fits two', () => {
  expect(partsOf({ master, 'web01-db01.log': started })).toEqual([['test.ping on null', 'test.ping on null']]);
});

it('makes one job of what salt-call logged and what it printed', () => {
  const out = [
    '$ salt-call -l info state.apply',
    '[INFO    ] Running state [git] at time 08:00:00.000000',
    '[INFO    ] Completed state [git] at time 08:00:00.010000',
    'local:',
    '  Name: git - Function: pkg.installed - Result: Clean',
  ];
  expect(partsOf({ out })).toEqual([['state.apply on local', 'state.apply on local']]);
});
