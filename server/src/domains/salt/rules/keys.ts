import { listOf } from '../../../core/text/phrases';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { lines, salt } from '../../examples';
import { minionOf } from '../formats/salt';
import { admissionOf, beingAdmitted, signingIn } from '../subjects';

// The second is what salt-call prints as it gives up.
const KEY_WAITS =
  /^The Salt Master has cached the public key|^Minion failed to authenticate with the master, has the minion key/;
// The record before this one names a wait too, but only this one is true. It follows any sign-in that failed.
const REAL_WAIT = /^Waiting [\d.]+ seconds before retry/;
// New public key for db01 placed in pending
const ON_MASTER =
  /^(?:Authentication failed from host (?<failed>\S{1,253}?),? the key is in pending|New public key for (?<added>\S{1,253}) placed in pending)/;

export const keyPending = defineRule<object>({
  code: 'salt.key-pending',
  meaning:
    "The minion reaches the master, but the master has not accepted its key. Compare the key's fingerprint on both sides, then accept it there.",
  patterns: [KEY_WAITS, REAL_WAIT, ON_MASTER],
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
    // Both sides use one key, so that the master's log and the minion's tell of one failure.
    statement(statement, report) {
      const { text, record } = statement;
      const { failed, added: minion = failed } = ON_MASTER.exec(text)?.groups ?? {};
      const own = { facts: {}, fails: signingIn(record), blocks: admissionOf(record) };
      if (minion)
        report.add(sighting(statement), {
          facts: {},
          key: '',
          counter: minion,
          name: minion,
          fails: beingAdmitted(minion),
        });
      else if (KEY_WAITS.test(text))
        report.add(sighting(statement), { key: '', name: minionOf(record), delayIsNominal: true, ...own });
      else if (REAL_WAIT.test(text))
        report.add(sighting(statement), { key: `wait ${record.source}`, joins: own.fails, ...own });
      else return false;
      return true;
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

// The minion is told only that it was refused.
const REFUSED = /^The Salt Master has rejected this minion's public key/;
// salt/channel/server.py, _auth
const REFUSALS: readonly (readonly [pattern: RegExp, why: string])[] = [
  [
    /^Authentication attempt from (?<minion>\S{1,253}) failed, the (?:public keys|key in pending) did not match/,
    'it holds another key under that id',
  ],
  [/^Public key rejected for (?<minion>\S{1,253}?)\.?(?: |$)/, 'the key is among the rejected ones'],
  [/public key for (?<minion>\S{1,253}) rejected via autoreject_file/, 'its autoreject_file lists that id'],
  [
    /^Too many minions connected \(max_minions=\d{1,9}\)\. Rejecting connection from id (?<minion>\S{1,253})/,
    'max_minions is reached',
  ],
  [/^Authentication request from invalid id (?<minion>.{1,253})/, 'that is no valid id'],
];

export const keyRefused = defineRule<{ readonly why: Maybe<string> }>({
  code: 'salt.key-refused',
  meaning:
    'The master answers, and turns the minion away; its log says why at level info. A minion that was reinstalled has a new key: compare the fingerprints, then delete the old key on the master.',
  patterns: [REFUSED, ...REFUSALS.map(([pattern]) => pattern)],
  matches: [
    [
      salt('ERROR', 'salt.channel.server', 'Authentication attempt from db01 failed, the public keys did not match.'),
      'The master refuses db01: it holds another key under that id',
    ],
    [
      salt('CRITICAL', 'salt.crypt', "The Salt Master has rejected this minion's public key!"),
      "The master has rejected this minion's key",
    ],
    [
      salt(
        'INFO',
        'salt.channel.server',
        'Public key rejected for db01.example.test. Key is present in rejection key dir.',
      ),
      'The master refuses db01.example.test: the key is among the rejected ones',
    ],
    [
      salt('INFO', 'salt.channel.server', 'New public key for db02 rejected via autoreject_file'),
      'The master refuses db02: its autoreject_file lists that id',
    ],
    [
      salt(
        'INFO',
        'salt.channel.server',
        'Too many minions connected (max_minions=100). Rejecting connection from id web01',
      ),
      'The master refuses web01: max_minions is reached',
    ],
    [
      salt('INFO', 'salt.channel.server', 'Authentication request from invalid id ../x'),
      'The master refuses ../x: that is no valid id',
    ],
  ],
  ignores: [salt('INFO', 'salt.channel.server', 'Authentication request from db01')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      for (const [pattern, why] of REFUSALS) {
        const minion = pattern.exec(text)?.groups?.minion;
        if (!minion) continue;
        const fails = beingAdmitted(minion);
        report.add(sighting(statement), { facts: { why }, key: why, severity: 'error', name: minion, fails });
        return true;
      }
      if (!REFUSED.test(text)) return false;
      const blocks = admissionOf(record);
      report.add(sighting(statement), {
        facts: { why: null },
        key: record.source,
        fails: signingIn(record),
        blocks,
        needs: blocks.map(({ subject }) => subject),
        // Unless `rejected_retry` is set, it logs CRITICAL and exits.
        finality: record.level === 'fatal' ? 'exit' : undefined,
      });
      return true;
    },
  },
  describe: ({ why }, { names }) => ({
    headline: why ? `The master refuses ${listOf(names)}: ${why}` : "The master has rejected this minion's key",
    command: shell`salt-key --list-all`,
  }),
});

// salt/crypt.py. The last is also the end of "Error while bringing up minion for multi-master".
const MASTER_KEY =
  /^The (?<changed>master key has changed)|^The Salt Master server's public key did not authenticate|^The specified fingerprint in the master configuration|Invalid master key/;

export const masterKey = defineRule<{ readonly changed: Maybe<boolean> }>({
  code: 'salt.master-key',
  meaning:
    "The master answers, but the minion does not trust its key. Compare `salt-key -F master` on the master with the minion's copy and its `master_finger`. If the master was rebuilt, delete minion_master.pub on the minion and restart it.",
  patterns: [MASTER_KEY],
  matches: [
    [
      lines(
        salt('ERROR', 'salt.crypt', 'The master key has changed, the salt master could have been subverted'),
        salt('CRITICAL', 'salt.crypt', "The Salt Master server's public key did not authenticate!"),
        salt(
          'ERROR',
          'salt.minion',
          'Error while bringing up minion for multi-master. Is master at 192.0.2.1 responding? The error message was Unable to sign_in to master: Invalid master key',
        ),
      ),
      "The master's key is not the one that this minion has cached",
    ],
    [
      salt('CRITICAL', 'salt.crypt', "The Salt Master server's public key did not authenticate!"),
      "This minion cannot verify the master's key",
    ],
  ],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const match = MASTER_KEY.exec(text);
      const facts = { changed: match?.groups?.changed ? true : null };
      if (match)
        report.add(sighting(statement), { facts, key: record.source, counter: match[0], fails: signingIn(record) });
      return match !== null;
    },
  },
  describe: ({ changed }) => ({
    headline: changed
      ? "The master's key is not the one that this minion has cached"
      : "This minion cannot verify the master's key",
    command: shell`salt-call --local key.finger_master`,
  }),
});
