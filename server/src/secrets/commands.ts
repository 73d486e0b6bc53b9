import type { Span } from '../bodies/bytes';
import { endOfQuoted, matchAt, QUOTE } from './extent';
import { couldBePasswordOrPhrase, couldBeSecret, isStandIn, standsOut } from './looks';
import { cued, endOf, type Search, type Secret } from './search';

// Passwords in a command's arguments, where no name gives them away. A long flag such as --password is a pair.

interface Argument extends Span {
  readonly text: string;
}

interface Program {
  /** A word of the command: its program, or a subcommand. Each alternative starts with its cue. */
  readonly word: string;
  /** The secret among the arguments after that word. */
  readonly secretsIn: (args: readonly Argument[]) => Span[];
}

/** `-p x`, `-px` or `-p=x`. */
const after =
  (...flags: string[]): Program['secretsIn'] =>
  (args) =>
    args.flatMap((arg, index) => {
      const next = args[index + 1];
      if (flags.includes(arg.text)) return next && !next.text.startsWith('-') ? [next] : [];
      return flags.flatMap((flag) => attachedTo(flag)([arg]));
    });

/** Only `-px`: after `-p x`, mysql asks for the password and opens the database x. */
const attachedTo =
  (flag: string): Program['secretsIn'] =>
  (args) =>
    args
      .filter(({ text }) => flag.length === 2 && text.startsWith(flag) && text.length > flag.length)
      .map(({ text, start, end }) => {
        const [lead = ''] = /^..=?(?:\\{0,7}["'])?/.exec(text) ?? [];
        return { start: start + lead.length, end: end - lead.replace(/^..=?/, '').length };
      });

/** The argument at an index among those that are no flags; -1 is the last. */
const positional =
  (index: number): Program['secretsIn'] =>
  (args) => {
    const arg = args.filter(({ text }) => !/^-|^[a-z_]{1,16}=/.test(text)).at(index);
    return arg ? [arg] : [];
  };

const PROGRAMS: readonly Program[] = [
  // mysql -uroot -phunter2   mysqladmin -u root password hunter2
  { word: 'mysql[a-z]{0,8}|mariadb[a-z-]{0,8}|7z|7za|rar|unrar', secretsIn: attachedTo('-p') },
  { word: 'mysqladmin', secretsIn: after('password') },
  // docker login -u bob -p hunter2
  { word: 'login|mongo[a-z]{0,8}|cqlsh|useradd|usermod|rabbitmqadmin', secretsIn: after('-p') },
  // What follows sshpass's own argument is another command, whose -p is a port.
  { word: 'sshpass', secretsIn: (args) => after('-p')(args).slice(0, 1) },
  { word: 'redis-cli|redis-benchmark|valkey-cli', secretsIn: after('-a', 'AUTH', 'auth') },
  { word: 'ldap[a-z]{3,8}', secretsIn: after('-w') },
  { word: 'ldappasswd|slappasswd', secretsIn: after('-s') },
  { word: 'sqlcmd|ipmitool|mosquitto_[ps]ub|zip|unzip', secretsIn: after('-P') },
  { word: 'snmp[a-z]{3,8}', secretsIn: after('-c', '-A', '-X') },
  { word: 'ssh-keygen', secretsIn: after('-N', '-P') },
  { word: 'openssl', secretsIn: after('-k', '-K') },
  { word: 'k3s|rke2', secretsIn: after('-t') },
  // htpasswd -b .htpasswd bob hunter2
  { word: 'htpasswd', secretsIn: (args) => (args.some(({ text }) => /^-\w*b/.test(text)) ? positional(-1)(args) : []) },
  // rabbitmqctl add_user bob hunter2   salt web01 shadow.set_password bob hunter2
  { word: 'add_user|authenticate_user|set_password|change_password|wpa_passphrase', secretsIn: positional(1) },
  { word: 'user_chpass|user_create', secretsIn: positional(2) },
  // Error running command: AUTH hunter2
  { word: 'AUTH', secretsIn: (args) => args.slice(0, 2).filter(({ text }) => couldBeSecret(text)) },
  // net user bob hunter2   mc alias set store https://s3.example.test bob hunter2
  { word: 'net user', secretsIn: positional(1) },
  { word: 'alias set', secretsIn: positional(3) },
  { word: 'ConvertTo-SecureString', secretsIn: positional(0) },
  // vault operator unseal 9f9f…   openssl passwd -6 hunter2
  { word: 'operator unseal|vault login|openssl passwd|gen_password|mkpasswd', secretsIn: positional(-1) },
];

const CUED_PROGRAMS = PROGRAMS.map(({ word, secretsIn }) => ({
  word: cued(word.split('|'), new RegExp(String.raw`\b(?:${word})(?=[ "'\\\r\n])`, 'y')),
  secretsIn,
}));
// Between two arguments, in a shell, a printed list, a YAML list, an audit record or `kubectl describe`
const GAP = new RegExp(
  String.raw`(?:${QUOTE})?(?:\],? ?\\{0,7}"?[aA]rgs\\{0,7}"?: ?\[|,? \\\r?\n[ \t]{0,80}|,?\r?\n(?: {0,80}(?:args|Args):\r?\n)?(?: {0,80}- | {4,80})|, ?| a\d{1,2}=| {1,8})(?:[ub]?(?<open>${QUOTE}))?`,
  'y',
);
// hunter2   -p'two words'
const BARE =
  /(?:[^\s"'`\\|;\]]|\\[^\s"'\\n]|[;\]](?=\w)){1,256}(?:(?<=-\w=?)(?<quote>\\{0,7}["'])[^"'\n]{1,256}\k<quote>)?/y;
const MOST_ARGUMENTS = 24;

// app -u bob -p hunter2   ['app', '-p', 'Summer2024!']; the value decides, since -p is as often a port or a path
const SHORT_FLAG = cued(
  ['-p'],
  /(?<=[ '"])-[pP](?:\\{0,7}["'], ?u?| )?(?:\\{0,7}["'])?(?<secret>[^\s"'`\\,\]]{6,256})/y,
);
// curl -u bob:hunter2   etcdctl --user=root:hunter2   smbclient -U bob%hunter2, but not docker run -u 1000:1000
const USER_FLAG = cued(
  ['-u', '--user', '--proxy-user', '--auth', '--basic-auth'],
  /(?<=[ '"])-(?:[uU]|-(?:proxy-)?user|-auth|-basic-auth)(?:\\{0,7}["'], ?u?|[ =])?(?:\\{0,7}["'])?(?!system:|\d{1,9}:)(?<user>[\w.@\\/-]{0,64})[:%](?!\k<user>\b|\/\/)(?<secret>[^\s"'`\\]{1,256})/y,
);

/** Secrets among the arguments of a command, whether it is written for a shell or printed as a list. */
export function findInCommands(search: Search): Secret[] {
  const { text } = search;
  const spans: Span[] = [];
  for (const { word, secretsIn } of CUED_PROGRAMS) {
    for (const match of search.all(word)) spans.push(...secretsIn(argumentsAt(text, endOf(match))));
  }
  for (const flag of [SHORT_FLAG, USER_FLAG]) {
    for (const { 0: match, index, groups } of search.all(flag)) {
      const secret = groups?.secret ?? '';
      const hasUser = (): boolean => /[ '"]-[uU]\b/.test(text.slice(Math.max(0, index - 64), index));
      if (flag === USER_FLAG || standsOut(secret) || (couldBePasswordOrPhrase(secret) && hasUser()))
        spans.push({ start: index + match.length - secret.length, end: index + match.length });
    }
  }
  return spans
    .filter(({ start, end }) => !isStandIn(text.slice(start, end)))
    .map(({ start, end }) => ({ start, end, what: 'password' }));
}

function argumentsAt(whole: string, from: number): Argument[] {
  const text = whole.slice(from, from + 4096);
  const args: Argument[] = [];
  let [at, isQuoted] = [0, false];
  const isList = /^\\*["'](?:[,\]]| a\d)/.test(text);
  while (args.length < MOST_ARGUMENTS) {
    const gap = matchAt(GAP, text, at);
    // A quote that no argument opened closes the command: Command 'app x' failed
    if (!gap || (!isList && !isQuoted && /^\\*["']/.test(gap[0]))) break;
    const start = at + gap[0].length;
    const open = gap.groups?.open;
    isQuoted = open !== undefined;
    at = open ? endOfQuoted(text, start, open) : start + (matchAt(BARE, text, start)?.[0].length ?? 0);
    const arg = text.slice(start, at);
    if (!open && /^(?:&&|\d?>.*|<[</-].*|<|\w{1,32}:|)$/.test(arg)) break;
    args.push({ text: arg, start: from + start, end: from + at });
  }
  return args;
}
