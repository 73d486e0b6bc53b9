import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { lines, salt } from '../../examples';
import { MASTER } from '../dependencies';
import { admissionOf, signingIn } from '../subjects';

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
        report.add(sighting(statement), {
          facts: { host },
          key: host,
          counter,
          fails: signingIn(statement.record),
          blocks: admissionOf(statement.record),
        });
      return host !== undefined;
    },
  },
  describe: ({ host }) => ({ headline: `The master ${host} is not found`, command: shell`getent hosts ${host}` }),
});

const UNREACHABLE = new RegExp(
  [
    String.raw`^Error while bringing up minion for multi-master\. Is master at (?:\[.{1,1000}\]|(?<host>\S+)) responding`,
    String.raw`^Connection to master (?<lost>\S+) lost|^Minion unable to successfully connect|^Unable to sign_in to master|^No master could be reached`,
    String.raw`^SaltReqTimeoutError\b|^\s{0,4}Salt request timed out|^Request timed out while waiting|^Attempt to authenticate with the salt master failed`,
    String.raw`^\*\* (?:Restarting minion|Master Ping failed)|^(?:waiting|delaying) random_reauth_delay|^TCP .{0,300}will reconnect|^Master \S+ could not be reached`,
  ].join('|'),
);
// 2016.3 logs a traceback before it restarts.
const FATAL = /^Fatal functionality error caught by minion handler/;
const TRIES_AGAIN = /^(?:Error while bringing|\*\* |\w+ing random)/;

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
    [
      salt(
        'ERROR',
        'salt.minion',
        "Error while bringing up minion for multi-master. Is master at ['a', 'b'] responding?",
      ),
      'The master does not answer',
    ],
    [salt('DEBUG', 'salt.transport.zeromq', 'SaltReqTimeoutError, retrying. (1/3)'), 'The master does not answer'],
    [
      lines(
        salt('ERROR', 'salt.minion', '** Master Ping failed. Attempting to restart minion**'),
        salt('INFO', 'salt.minion', 'delaying random_reauth_delay 10s'),
      ),
      'The master does not answer',
    ],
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
      const seconds = /^\w+ random_reauth_delay (?<seconds>\d+)s/.exec(text)?.groups?.seconds;
      report.add(seen, {
        key: record.source,
        fails: signingIn(record),
        blocks: admissionOf(record),
        needs: [MASTER],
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
