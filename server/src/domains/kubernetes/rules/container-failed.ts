import { defineRule, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { lines } from '../../examples';
import { running, stayingUp } from '../subjects';
import { type ExitFacts, exitFactsOf, exitPhrase } from './exit';
import { describePod, podIn, podTitle, previousLogs } from './pod';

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
  patterns: [REASON_FIELD],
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
      const name = podIn(statement, '');
      report.add(sighting(statement, reason), {
        facts: { reason },
        fails: stayingUp(name),
        blocks: [running(name)],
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
      const fails = stayingUp(status);
      const facts = { ...exitFactsOf(status), reason: failed ? reason : null, message };
      report.add(
        { evidence, also: exit ? [exit.evidence] : [], total: 1, severity: failed ? 'error' : 'warning' },
        { facts, finality: failed ? 'current' : undefined, fails, joins: fails, blocks: [running(status)] },
      );
      return true;
    },
  },
  describe(facts) {
    const { reason, message } = facts;
    const what = reason
      ? `failed${reason === 'Error' || reason === 'Failed' ? '' : ` with ${reason}`}`
      : 'runs again after a failure';
    return {
      headline: [`${podTitle(facts)} ${what}`, exitPhrase(facts), message].filter(Boolean).join(': '),
      command: /Config|Create|Evicted|Admission|OutOf/.test(reason ?? '') ? describePod(facts) : previousLogs(facts),
    };
  },
});
