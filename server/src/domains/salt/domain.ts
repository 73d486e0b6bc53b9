import type { Domain } from '../domain';
import { SALT_ACCENTS } from './accents';
import { SALT_DEPENDENCIES, SALT_SERVICES } from './dependencies';
import { saltConsole, saltFile } from './formats/salt';
import { saltJson } from './formats/salt-json';
import { SALT_MESSAGES } from './messages';
import { originOf } from './origin';
import { HIGHSTATE_LAYOUT } from './output/layout';
import { alreadyRunning } from './rules/already-running';
import { cannotListen } from './rules/cannot-listen';
import { closingVerdict } from './rules/closing-verdict';
import { commandFailed } from './rules/command-failed';
import { masterDns, masterUnreachable } from './rules/connection';
import { saltException } from './rules/exception';
import { gitRemote } from './rules/git-remote';
import { jobCutOff } from './rules/job-cut-off';
import { jobFailed } from './rules/job-failed';
import { keyPending } from './rules/key-pending';
import { keyRefused } from './rules/key-refused';
import { masterKey } from './rules/master-key';
import { noMatch } from './rules/no-match';
import { noReturn } from './rules/no-return';
import { pillarFailed } from './rules/pillar-failed';
import { renderFailed } from './rules/render-failed';
import { returnLost } from './rules/return-lost';
import { returnerFailed } from './rules/returner-failed';
import { sshFailed } from './rules/ssh-failed';
import { stateBlocked } from './rules/state-blocked';
import { stateFailed } from './rules/state-failed';
import { stateRemark } from './rules/state-remark';
import { daemonStopped } from './rules/stopped';
import { emptyTopFile } from './rules/top-file';
import { SaltTracker } from './salt-tracker';
import { SALT_PHRASES, SALT_SIGNATURES, SALT_SIGNS } from './signatures';
import { statementOf } from './statement';
import { SALT_STEPS } from './steps';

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
    closingVerdict,
    returnLost,
    returnerFailed,
    gitRemote,
    keyPending,
    keyRefused,
    masterKey,
    masterDns,
    masterUnreachable,
    saltException,
    emptyTopFile,
    cannotListen,
    daemonStopped,
    stateRemark,
  ],
  messages: SALT_MESSAGES,
  statementOf,
  services: SALT_SERVICES,
  dependencies: SALT_DEPENDENCIES,
  originOf,
  accents: SALT_ACCENTS,
  steps: SALT_STEPS,
};
