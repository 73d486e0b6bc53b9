import type { Domain } from '../domain';
import { SALT_ACCENTS } from './accents';
import { salt, saltConsole } from './formats/salt';
import { saltJson } from './formats/salt-json';
import { SALT_MESSAGES } from './messages';
import { HIGHSTATE_LAYOUT } from './output/layout';
import { closingVerdict } from './rules/closing-verdict';
import { commandFailed } from './rules/command-failed';
import { keyPending, masterDns, masterUnreachable } from './rules/connection';
import { saltException } from './rules/exception';
import { jobCutOff } from './rules/job-cut-off';
import { jobFailed } from './rules/job-failed';
import { noReturn } from './rules/no-return';
import { renderFailed } from './rules/render-failed';
import { returnLost } from './rules/return-lost';
import { stateFailed } from './rules/state-failed';
import { emptyTopFile } from './rules/top-file';
import { SaltTracker } from './salt-tracker';
import { SALT_PHRASES, SALT_SIGNATURES, SALT_SIGNS } from './signatures';

export const saltDomain: Domain = {
  name: 'salt',
  signs: SALT_SIGNS,
  signatures: SALT_SIGNATURES,
  phrases: SALT_PHRASES,
  layouts: [HIGHSTATE_LAYOUT],
  formats: [salt, saltConsole, saltJson],
  trackers: [{ families: ['salt', 'output'], scope: 'source', start: (context) => new SaltTracker(context) }],
  rules: [
    stateFailed,
    commandFailed,
    renderFailed,
    noReturn,
    jobFailed,
    jobCutOff,
    closingVerdict,
    returnLost,
    keyPending,
    masterDns,
    masterUnreachable,
    saltException,
    emptyTopFile,
  ],
  messages: SALT_MESSAGES,
  accents: SALT_ACCENTS,
};
