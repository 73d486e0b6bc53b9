import { listOf } from '../../../core/text/phrases';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Operation } from '../../../problems/subject';
import { operation } from '../../../problems/subject';
import { lines, salt } from '../../examples';
import { minionSubject, signingIn } from '../subjects';

const READY = /^Minion is ready to receive requests|^Connection to master \S+ re-established/;
const keyAccepted = (minion: string): Operation => operation('have its key accepted', minionSubject(minion));

const KEY_WAITS = /^The Salt Master has (?<verdict>cached|rejected) (?:the|this minion's) public key/;
// The record before this one names a wait too, but only this one is true.
const REAL_WAIT = /^Waiting [\d.]+ seconds before retry/;
const ON_MASTER =
  /^(?:Authentication failed from host (?<failed>\S+?),? the key is in pending|New public key for (?<added>\S+) placed in pending)/;
const ACCEPTED = /^Authentication accepted from (?<minion>\S+)/;

export const keyPending = defineRule<{ readonly rejected?: Maybe<boolean> }>({
  code: 'salt.key-pending',
  meaning:
    "The minion reaches the master, but the master has not accepted its key. Compare the key's fingerprint on both sides, then accept it there.",
  patterns: [KEY_WAITS, REAL_WAIT, ON_MASTER, ACCEPTED, READY],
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
      if (READY.test(text)) report.succeed(signingIn(record), statement.evidence());
      const accepted = ACCEPTED.exec(text)?.groups?.minion;
      if (accepted) report.succeed(keyAccepted(accepted), statement.evidence());
      const { failed, added: minion = failed } = ON_MASTER.exec(text)?.groups ?? {};
      if (minion)
        report.add(sighting(statement), {
          facts: {},
          key: 'master',
          counter: minion,
          name: minion,
          fails: keyAccepted(minion),
        });
      const verdict = KEY_WAITS.exec(text)?.groups?.verdict;
      if (!verdict && !REAL_WAIT.test(text)) return minion !== undefined;
      report.add(sighting(statement), {
        key: `minion ${record.source}`,
        fails: signingIn(record),
        delayIsNominal: verdict !== undefined,
        facts: { rejected: verdict ? verdict === 'rejected' : null },
      });
      return true;
    },
  },
  describe: ({ rejected }, { names }) => ({
    headline:
      names.length > 0
        ? `The key of ${listOf(names)} waits to be accepted`
        : `The master has ${rejected ? 'rejected' : 'not accepted'} this minion's key`,
    command: shell`salt-key --finger ${names[0] ?? '*'}`,
  }),
});

const DNS = /^(?:DNS lookup (?:or connection check )?of|Master hostname:) '(?<host>[^']+)' (?:failed|not found)/;

export const masterDns = defineRule<{ readonly host: string }>({
  code: 'salt.master-dns',
  meaning:
    "The minion cannot resolve or reach its master's name, which is `salt` unless its configuration says otherwise. Check the `master` setting and DNS.",
  matches: [
    [
      salt('ERROR', 'salt.minion', "Master hostname: 'salt' not found or not responsive. Retrying in 30 seconds"),
      'The master salt is not found',
    ],
  ],
  ignores: [salt('DEBUG', 'salt.minion', 'Master URI: tcp://192.0.2.1:4506')],
  on: {
    statement(statement, report) {
      const host = DNS.exec(statement.text)?.groups?.host;
      const counter = statement.text.slice(0, 3);
      if (host)
        report.add(sighting(statement), { facts: { host }, key: host, counter, fails: signingIn(statement.record) });
      return host !== undefined;
    },
  },
  describe: ({ host }) => ({ headline: `The master ${host} is not found`, command: shell`getent hosts ${host}` }),
});

const UNREACHABLE = new RegExp(
  [
    String.raw`^Error while bringing up minion for multi-master\. Is master at (?<host>\S+) responding`,
    String.raw`^Connection to master (?<lost>\S+) lost|^Minion unable to successfully connect|^Unable to sign_in to master`,
    String.raw`^SaltReqTimeoutError\b|^Request timed out while waiting|^Attempt to authenticate with the salt master failed`,
    String.raw`^\*\* Restarting minion|^waiting random_reauth_delay|^TCP .{0,300}will reconnect|^Master \S+ could not be reached`,
  ].join('|'),
);
// 2016.3 logs a traceback before it restarts.
const FATAL = /^Fatal functionality error caught by minion handler/;
const TRIES_AGAIN = /^(?:Error while bringing|\*\* Restarting|waiting random)/;

export const masterUnreachable = defineRule<{ readonly host: Maybe<string> }>({
  code: 'salt.master-unreachable',
  readsAll: true,
  meaning:
    'The master does not answer the minion in time. Check that it runs, that ports 4505 and 4506 are open, and that it has enough worker threads.',
  patterns: [UNREACHABLE],
  matches: [
    [
      salt(
        'ERROR',
        'salt.minion',
        'Error while bringing up minion for multi-master. Is master at 192.0.2.1 responding?',
      ),
      'The master at 192.0.2.1 does not answer',
    ],
    [salt('DEBUG', 'salt.transport.zeromq', 'SaltReqTimeoutError, retrying. (1/3)'), 'The master does not answer'],
  ],
  ignores: [salt('DEBUG', 'salt.minion', 'Minion return retry timer set to 7 seconds (randomized)')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const match =
        UNREACHABLE.exec(text) ??
        (/SaltClientError|SaltReqTimeoutError/.test(record.message.text) ? FATAL.exec(text) : null);
      if (!match) return false;
      const seen = sighting(statement);
      const seconds = /^waiting random_reauth_delay (?<seconds>\d+)s/.exec(text)?.groups?.seconds;
      report.add(seen, {
        key: record.source,
        fails: signingIn(record),
        counter: text.slice(0, 12),
        kind: TRIES_AGAIN.test(text) ? 'backoff' : seen.kind,
        delay: seconds ? Number(seconds) : undefined,
        facts: { host: match.groups?.host ?? match.groups?.lost },
      });
      return true;
    },
  },
  describe: ({ host }) => ({
    headline: `The master${host ? ` at ${host}` : ''} does not answer`,
    command: shell`nc -zv ${host} 4506`,
  }),
});
