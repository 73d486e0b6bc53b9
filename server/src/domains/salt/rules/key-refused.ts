import { listOf } from '../../../core/text/phrases';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { salt } from '../../examples';
import { admissionOf, beingAdmitted, signingIn } from '../subjects';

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
