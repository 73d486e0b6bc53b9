import type { Rule } from '../problems/rule';
import { conflict } from './http/rules/conflict';
import { requestFailed } from './http/rules/failed';
import { forbidden } from './http/rules/forbidden';
import { handlerTimeout } from './http/rules/handler-timeout';
import { NETWORK_RULES, noResponse } from './http/rules/network';
import { notFound } from './http/rules/not-found';
import { slowRequest } from './http/rules/slow';
import { retryAfter, throttled } from './http/rules/throttling';
import { badCondition } from './kubernetes/rules/condition';
import { containerFailed } from './kubernetes/rules/container-failed';
import { crashLoop } from './kubernetes/rules/crash-loop';
import { imagePull } from './kubernetes/rules/image-pull';
import { leaseLost } from './kubernetes/rules/lease';
import { mountFailed } from './kubernetes/rules/mount';
import { probeFailed } from './kubernetes/rules/probe';
import { podPending, unschedulable } from './kubernetes/rules/scheduling';
import { warningEvent } from './kubernetes/rules/warning-event';
import { closingVerdict } from './salt/rules/closing-verdict';
import { commandFailed } from './salt/rules/command-failed';
import { keyPending, masterDns, masterUnreachable } from './salt/rules/connection';
import { saltException } from './salt/rules/exception';
import { jobCutOff } from './salt/rules/job-cut-off';
import { jobFailed } from './salt/rules/job-failed';
import { noReturn } from './salt/rules/no-return';
import { renderFailed } from './salt/rules/render-failed';
import { returnLost } from './salt/rules/return-lost';
import { stateFailed } from './salt/rules/state-failed';
import { emptyTopFile } from './salt/rules/top-file';
import { exposedSecret } from './system/rules/exposure';
import { oomKill } from './system/rules/oom-kill';
import { panic } from './system/rules/panic';
import { unitFailed } from './system/rules/unit';
import { failedTool, routineWarning, unknownError, unknownRetry, unknownWarning } from './system/rules/unknown';
import { vagrantSsh } from './system/rules/vagrant-ssh';

/** An observation goes to the first rule that accounts for it, so a rule that knows more comes earlier. */
export const RULES: readonly Rule[] = [
  panic,
  crashLoop,
  imagePull,
  containerFailed,
  probeFailed,
  mountFailed,
  unschedulable,
  podPending,
  badCondition,
  warningEvent,
  leaseLost,
  slowRequest,
  handlerTimeout,
  throttled,
  ...NETWORK_RULES,
  noResponse,
  retryAfter,
  conflict,
  forbidden,
  notFound,
  requestFailed,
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
  unitFailed,
  oomKill,
  vagrantSsh,
  exposedSecret,
  routineWarning,
  unknownRetry,
  failedTool,
  unknownError,
  unknownWarning,
];
