import type { Dependency } from '../../problems/dependencies';
import type { Problem } from '../../problems/problem';
import type { Placeholders } from '../../problems/rule-files/compile';
import type { Domain, Origin } from '../domain';
import { ruleFilesOf } from '../rule-files';
import { SALT_CHANGES } from './changes';
import { minionOf, saltConsole, saltFile, saltJson } from './formats';
import { statementOf } from './reports';
import { commandFailed, nonzeroExit, stateRemark } from './rules/commands';
import { daemonStopped, keyPending } from './rules/daemons';
import { saltException } from './rules/exception';
import { alreadyRunning, jobCutOff, jobFailed } from './rules/jobs';
import { noMatch, noReturn, sshFailed } from './rules/no-return';
import { pillarFailed } from './rules/pillar-failed';
import { renderFailed } from './rules/render-failed';
import { stateBlocked, stateFailed } from './rules/states';
import { HIGHSTATE_LAYOUT, SALT_ACCENTS, SALT_PHRASES, SALT_SIGNATURES, SALT_SIGNS } from './signatures';
import { MASTER_SERVICE } from './subjects';
import { SaltTracker } from './tracker';

function liesWithin({ first, last }: Problem, outer: Problem): boolean {
  return first && last && outer.first && outer.last ? outer.first.ms <= first.ms && last.ms <= outer.last.ms : false;
}

/** The links that compare a cause with its effect. All others are in links.yaml. */
const SALT_DEPENDENCIES: readonly Dependency[] = [
  {
    causes: ['tool.error'],
    effects: ['salt.nonzero-exit'],
    related: false,
    when: (cause, effect) => cause.mark.line < effect.mark.line,
    confidence: 'likely',
    because: 'That is what the minion returned.',
  },
  {
    causes: ['salt.command-failed'],
    effects: ['salt.job-failed'],
    related: false,
    when: (cause, effect) => cause.chain.length > 0 && cause.chain.at(-1) === effect.chain.at(-1),
    because: "The job returned that command's error.",
  },
  {
    causes: ['salt.exception'],
    effects: ['log.error', 'log.warning'],
    related: false,
    when: (cause, effect) => cause.reason?.serious === true && liesWithin(effect, cause),
    confidence: 'likely',
    because: 'It came only while the cause lasted, which breaks much at once.',
  },
];

// /var/log/salt/minion.2.gz      C:\ProgramData\Salt Project\Salt\var\log\salt\minion      salt/master-20240305
const DAEMON_LOG = /(?<=(?:^|[/\\])salt[/\\])(?<daemon>master|minion|syndic|proxy|api)(?:[.-][\w.]{1,30})?$/;
const ROTATION = /^(?:[.-](?:\d{1,14}|log|gz|xz|bz2|zst))*$/;

/** Salt names a log file after its daemon. */
export function originOf(path: string): Origin | undefined {
  const match = DAEMON_LOG.exec(path);
  const daemon = match?.groups?.daemon;
  if (!match || !daemon) return undefined;
  const series = path.slice(0, match.index + daemon.length);
  return ROTATION.test(path.slice(series.length)) ? { series, program: `salt-${daemon}`, subject: null } : undefined;
}

const placeholders: Placeholders = { minion: ({ record }) => minionOf(record) };
const files = ruleFilesOf('salt', placeholders);

export const saltDomain: Domain = {
  name: 'salt',
  signs: SALT_SIGNS,
  signatures: SALT_SIGNATURES,
  phrases: SALT_PHRASES,
  layouts: [HIGHSTATE_LAYOUT],
  formats: [saltFile, saltConsole, saltJson],
  trackers: [{ families: ['salt', 'output'], scope: 'source', start: (context) => new SaltTracker(context) }],
  rules: [
    stateFailed,
    stateBlocked,
    commandFailed,
    pillarFailed,
    alreadyRunning,
    sshFailed,
    renderFailed,
    noMatch,
    noReturn,
    jobFailed,
    jobCutOff,
    nonzeroExit,
    keyPending,
    ...files.rules,
    saltException,
    daemonStopped,
    stateRemark,
  ],
  messages: files.messages,
  placeholders,
  statementOf,
  services: [MASTER_SERVICE],
  dependencies: [...SALT_DEPENDENCIES, ...files.dependencies],
  originOf,
  accents: SALT_ACCENTS,
  ...SALT_CHANGES,
};
