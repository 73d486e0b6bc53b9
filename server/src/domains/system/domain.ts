import { colour } from '../../core/wrappers/colour';
import type { Domain } from '../domain';
import { reasonIn, ruleFilesOf } from '../rule-files';
import { SYSTEM_ACCENTS } from './accents';
import { AnsibleTracker, recap, taskFailed } from './ansible';
import { accessLog } from './formats/access';
import { jsonDocument, levelledJson } from './formats/json';
import { kernel } from './formats/kernel';
import { goLog, levelled } from './formats/levelled';
import { k0s, LOGRUS_SIGNATURE, logrus } from './formats/logrus';
import { goPanic, traceback } from './formats/stacks';
import { help, prompt, toolError } from './formats/tool-error';
import { zap } from './formats/zap';
import { kernelFault, panic } from './rules/crashes';
import { exposedSecret } from './rules/exposure';
import { testFailed } from './rules/test-failed';
import { failedTool, routineWarning, unknownError, unknownRetry, unknownWarning } from './rules/unknown';
import { systemd, UnitStatusTracker, unitFailed } from './systemd';
import { TestTracker } from './tests/test-tracker';
import { jsonLines, jsonString } from './wrappers/json';
import {
  bullet,
  compose,
  gistTable,
  githubActions,
  kitchen,
  lineNumber,
  logcli,
  powershell,
  quote,
  talosctl,
  terraform,
  timestamp,
  vagrant,
} from './wrappers/prefixes';
import { journal, rfc5424 } from './wrappers/syslog';
import { unnamedPrefix } from './wrappers/unnamed-prefix';

const files = ruleFilesOf('system');

/** The machine around the programs, the ways in which logs travel, and what any program may write. */
export const systemDomain: Domain = {
  name: 'system',
  signs: {
    shared: [/ level=\w{4,7} msg=|"level": ?"\w{4,7}"|\w\[\d{1,10}\]: |\d\w?\s{1,12}(?:INFO|ERROR)\s.{1,300}\s\{"/],
  },
  signatures: [LOGRUS_SIGNATURE],
  phrases: {
    commands: /journalctl|systemctl/,
    outputs: /```|==> |==== (?:START|END) logs |-- (?:Logs|Journal|Reboot|Boot)/,
  },
  // One that says more comes before one that it starts like.
  wrappers: [
    journal,
    rfc5424,
    logcli,
    k0s,
    talosctl,
    jsonString,
    jsonLines,
    quote,
    bullet,
    gistTable,
    timestamp,
    lineNumber,
    vagrant,
    terraform,
    kitchen,
    powershell,
    compose,
    githubActions,
    colour,
    unnamedPrefix,
  ],
  formats: [
    prompt,
    levelledJson,
    jsonDocument,
    logrus,
    kernel,
    systemd,
    goPanic,
    traceback,
    accessLog,
    zap,
    levelled,
    goLog,
    recap,
    help,
    toolError,
  ],
  trackers: [
    { families: ['output'], scope: 'source', start: ({ observer }) => new TestTracker(observer) },
    { families: ['output'], scope: 'source', start: ({ observer }) => new AnsibleTracker(observer) },
    { families: ['output'], scope: 'source', start: ({ observer }) => new UnitStatusTracker(observer) },
  ],
  rules: [
    panic,
    unitFailed,
    kernelFault,
    testFailed,
    taskFailed,
    ...files.rules,
    exposedSecret,
    routineWarning,
    unknownRetry,
    failedTool,
    unknownError,
    unknownWarning,
  ],
  messages: files.messages,
  dependencies: files.dependencies,
  reasonIn,
  accents: SYSTEM_ACCENTS,
};
