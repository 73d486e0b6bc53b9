import { defineRule, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { lines } from '../../examples';
import { type ExitFacts, exitFactsOf, exitPhrase } from './exit';
import { aboutPod, describePod, podIn, previousLogs, subjectOf } from './pod';

interface Facts extends ExitFacts {
  readonly reason?: Maybe<string>;
  readonly message?: Maybe<string>;
}

const FAILED =
  /Err|Fail|Killed|Exceeded|Cannot|^(?:Evicted|Unknown|NodeLost|NodeAffinity|ContainerStatusUnknown|OutOf\w+|ExitCode:-?[1-9]\d*|Signal:\d+)$/;
// In YAML:  reason: OOMKilled
const REASON_FIELD =
  /^\s*"?[Rr]eason"?: +"?(?<reason>OOMKilled|Evicted|DeadlineExceeded|ContainerCannotRun|StartError|(?:Create|Run)Container\w*Error)\b/;

export const containerFailed = defineRule<Facts>({
  code: 'kube.container-failed',
  meaning: "The container ended badly or could not be started. Its last log and the pod's events say why.",
  cues: ['reason: ', 'reason": '],
  matches: [
    ['seed-9fj3k   0/1   OOMKilled   2   6m1s', 'Pod seed-9fj3k failed with OOMKilled: 2 restarts'],
    [
      lines(
        '  app:',
        '    Container ID:  x',
        '    State:  Running',
        '    Last State:  Terminated',
        '      Reason:  Error',
        '      Exit Code:  137',
        '    Restart Count:  1',
      ),
      'Container app runs again after a failure: 1 restart, last exit 137 (SIGKILL: out of memory, or too slow to stop)',
    ],
  ],
  ignores: [
    'seed-9fj3k   0/1   Completed   0   6m1s',
    lines('    State:  Terminated', '      Reason:  Completed', '      Exit Code:  0'),
  ],
  on: {
    statement(statement, report) {
      const reason = REASON_FIELD.exec(statement.text)?.groups?.reason;
      if (!reason) return false;
      report.add({
        facts: { reason },
        ...sighting(statement, reason),
        ...aboutPod('crash', podIn(statement, '')),
        severity: 'error',
      });
      return true;
    },
    container(status, report) {
      const { reason, exit, message } = status;
      const endedBadly = exit !== null && (Boolean(exit.code) || FAILED.test(exit.reason ?? ''));
      const failed = FAILED.test(reason) || (reason === 'Terminated' && endedBadly);
      if (!failed && !endedBadly) return false;
      const evidence = failed || !exit ? status.evidence : exit.evidence;
      const about = aboutPod('crash', status);
      const seen = {
        evidence,
        also: exit ? [exit.evidence] : [],
        total: 1,
        joins: about.key,
      };
      const facts = { ...exitFactsOf(status), reason: failed ? reason : null, message };
      report.add({ facts, ...about, ...seen, severity: failed ? 'error' : 'warning' });
      return true;
    },
  },
  describe(facts) {
    const { reason, message } = facts;
    const what = reason
      ? `failed${reason === 'Error' || reason === 'Failed' ? '' : ` with ${reason}`}`
      : 'runs again after a failure';
    return {
      headline: [`${subjectOf(facts)} ${what}`, exitPhrase(facts), message].filter(Boolean).join(': '),
      command: /Config|Create|Evicted|Admission|OutOf/.test(reason ?? '') ? describePod(facts) : previousLogs(facts),
    };
  },
});
