import type { LogRecord } from '../../../core/records/record';
import { HOUR_MS } from '../../../core/text/duration';
import { listOf } from '../../../core/text/phrases';
import { defineRule, type Finding, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { operation } from '../../../problems/subject';
import { lines, salt } from '../../examples';
import { minionOf } from '../formats';
import { answering, beingAdmitted, daemonSubject, MASTER, signingIn } from '../subjects';

// The second is what salt-call prints as it gives up.
const KEY_WAITS =
  /^The Salt Master has cached the public key|^Minion failed to authenticate with the master, has the minion key/;
// The record before this one names a wait too, but only this one is true. It follows any sign-in that failed.
const REAL_WAIT = /^Waiting [\d.]+ seconds before retry/;
// New public key for db01 placed in pending
const ON_MASTER =
  /^(?:Authentication failed from host (?<failed>\S{1,253}?),? the key is in pending|New public key for (?<added>\S{1,253}) placed in pending)/;

// salt-key
const ACCEPTED = /^Key for minion (?<minion>\S{1,253}) accepted\./;

/** Both sides use one key, so that the master's log and the minion's report one failure. */
function waitIn(text: string, record: LogRecord, accepted: string | undefined): Finding<object> | undefined {
  const wait = { facts: {}, key: '' };
  // That the key has waited ties this to a minion's log, which may not name the minion.
  if (accepted) return { ...wait, severity: 'info', counter: null, name: accepted, fails: beingAdmitted(accepted) };
  const { failed, added: name = failed } = ON_MASTER.exec(text)?.groups ?? {};
  if (name) return { ...wait, counter: name, name, fails: beingAdmitted(name), blocks: [answering(name)] };
  const minion = minionOf(record);
  const own = { ...wait, fails: signingIn(record), blocks: [beingAdmitted(minion), answering(minion)] };
  if (KEY_WAITS.test(text)) return { ...own, name: minion, delayIsNominal: true };
  return REAL_WAIT.test(text) ? { ...own, key: `wait ${record.source}`, joins: own.fails } : undefined;
}

export const keyPending = defineRule<object>({
  code: 'salt.key-pending',
  meaning:
    "The minion reaches the master, but the master has not accepted its key. Compare the key's fingerprint on both sides, then accept it there.",
  patterns: [KEY_WAITS, REAL_WAIT, ON_MASTER, ACCEPTED],
  matches: [
    [
      lines(
        salt(
          'ERROR',
          'salt.crypt',
          'The Salt Master has cached the public key for this node, this salt minion will wait for 10 seconds before attempting to re-authenticate',
        ),
        salt('INFO', 'salt.crypt', 'Waiting 20 seconds before retry.'),
      ),
      "The master has not accepted this minion's key",
    ],
    [
      salt(
        'INFO',
        'salt.transport',
        'Authentication failed from host db01, the key is in pending and needs to be accepted',
      ),
      'The key of db01 waits to be accepted',
    ],
  ],
  ignores: [salt('INFO', 'salt.transport', 'Authentication accepted from db01')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const accepted = ACCEPTED.exec(text)?.groups?.minion;
      const finding = waitIn(text, record, accepted);
      if (finding) report.add(sighting(statement), finding);
      if (accepted) report.succeed(beingAdmitted(accepted), statement.evidence('accepted.'));
      return finding !== undefined;
    },
  },
  describe: (_, { names }) => ({
    headline:
      names.length > 0
        ? `The key of ${listOf(names)} waits to be accepted`
        : "The master has not accepted this minion's key",
    command: shell`salt-key --finger ${names[0] ?? '*'}`,
  }),
});

// salt/cli/daemons.py. Both are logged at info, so a log that shows a stop would show the next start too.
const STOPS = /^(?:Shutting down the Salt (?<role>Master|Minion)|The Salt (?<role2>Master|Minion) is shut down)/;
const STARTS = /^(?:Starting up the Salt (?<role>Master|Minion)|The Salt (?<role2>Master|Minion) is starting up)/;

export const daemonStopped = defineRule<{ readonly isMaster: boolean; readonly minion: Maybe<string> }>({
  code: 'salt.stopped',
  meaning: 'An orderly stop matters only if others needed the daemon before it started again.',
  patterns: [STOPS, STARTS],
  matches: [
    [salt('INFO', 'salt.cli.daemons', 'The Salt Master is shut down'), 'The master was shut down'],
    [
      lines(
        salt('INFO', 'salt.cli.daemons', 'Setting up the Salt Minion "db01"'),
        salt('INFO', 'salt.cli.daemons', 'Shutting down the Salt Minion'),
      ),
      'The minion db01 was shut down',
    ],
  ],
  ignores: [salt('INFO', 'salt.cli.daemons', 'Starting up the Salt Master')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const stops = STOPS.exec(text);
      const { role2, role = role2 } = (stops ?? STARTS.exec(text))?.groups ?? {};
      if (!role) return false;
      const facts = { isMaster: role === 'Master', minion: minionOf(record) };
      const running = operation('run', facts.isMaster ? MASTER : daemonSubject(facts.minion));
      // The stops of one hour are one problem; last week's must not explain a failure of today.
      const key = `${role} ${facts.minion} ${Math.floor((record.ms ?? 0) / HOUR_MS)}`;
      const evidence = statement.evidence();
      if (stops) {
        report.add({ evidence, severity: 'info' }, { facts, key, counter: text, fails: running, finality: 'current' });
      } else {
        report.show(running, evidence);
        if (!facts.isMaster) report.show(operation('run', daemonSubject(null)), evidence);
      }
      return true;
    },
  },
  describe: ({ isMaster, minion }) => ({
    headline: `The ${isMaster ? 'master' : `minion${minion ? ` ${minion}` : ''}`} was shut down`,
    severity: 'info',
  }),
});
