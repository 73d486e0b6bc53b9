import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { lines, salt } from '../../examples';
import { signingIn } from '../subjects';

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
