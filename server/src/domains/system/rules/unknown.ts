// The rules of last resort: records that no other rule knows, grouped by their message with the variable parts masked.

import { isAtLeast } from '../../../core/records/record';
import { errorOf, type Statement } from '../../../core/trackers/statement';
import type { Severity } from '../../../problems/problem';
import { RETRY_CUES, speaksOfRetry } from '../../../problems/retry';
import { defineRule, type Rule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { templateOf, wordingTopic } from '../../../problems/template';
import { klog, lines, salt } from '../../examples';
import { PRINTED_FAILURE } from '../../salt/rules/closing-verdict';

interface Facts {
  readonly text: string;
  readonly varies?: boolean;
}

interface Catchall extends Pick<Rule, 'code' | 'meaning' | 'cues' | 'readsAll' | 'matches' | 'ignores'> {
  readonly severity?: Severity;
  takes(statement: Statement): boolean;
}

/** At its default level salt-call logs a failed state's comment or changes without its name, and then prints it. */
function printedStateTopic(text: string): string {
  return text.startsWith('{') ? PRINTED_FAILURE : wordingTopic(text);
}

function catchall({ takes, severity, ...rule }: Catchall): Rule<Facts> {
  return defineRule<Facts>({
    ...rule,
    on: {
      statement(statement, report) {
        if (!takes(statement)) return false;
        const text = statement.text.trim() || statement.record.head.trim() || 'A record without a message';
        const seen = sighting(statement);
        const joins = statement.record.family === 'salt' ? printedStateTopic(text) : undefined;
        const facts = { text };
        report.add({ facts, ...seen, severity: severity ?? seen.severity, counter: '', key: templateOf(text), joins });
        return true;
      },
    },
    merge: (known, found) => ({ text: known.text, varies: known.varies || known.text !== found.text }),
    describe: ({ text, varies }) => ({
      headline: text,
      detail: varies ? 'Other occurrences differ in their names or numbers.' : undefined,
    }),
  });
}

const ROUTINE =
  /[Dd]eprecat|\bis disabled$|^Skipping API |^Warning: (?:Permanently added|kubectl apply should|resource \S+ is missing the)|apt does not have a stable|^Neither --kubeconfig nor --master/;

export const routineWarning = catchall({
  code: 'log.routine',
  meaning:
    'A warning that healthy systems log too: a deprecation, or a feature that is turned off. It is unlikely to be the cause of an incident.',
  severity: 'info',
  matches: [[lines(klog('W', '"route" is disabled'), klog('W', '"cronjob" is disabled')), '"route" is disabled']],
  ignores: [klog('E', 'the deprecated flag --port is no longer accepted')],
  takes: ({ level, text }) => level === 'warning' && ROUTINE.test(text),
});

// The words of the person who pasted the log
const PROSE = /\b(?:I|[Ww]e|me|my|our|isn't|didn't|doesn't|seems|keeps)\b|\?\s*$/;

export const unknownRetry = catchall({
  code: 'log.retry',
  meaning: 'Something did not work and is being tried again. The message, or the record just before it, says what.',
  cues: RETRY_CUES,
  matches: [
    [klog('I', '"Sync is behind, requeuing" key="shop/web" delay="5s"'), 'Sync is behind, requeuing'],
    [klog('I', 'Re-enqueueing claim data-0'), 'Re-enqueueing claim data-0'],
  ],
  ignores: [
    klog('I', 'created job retry-failed-mail with Backoff Limit 6'),
    klog('I', 'Giving up, will not retry'),
    klog('I', 'Result: {Requeue:false}'),
    klog('I', 'No need to requeue'),
    salt('INFO', 'salt.state', "{'stdout': 'retrying'}"),
    lines('I see it requeued all day.', klog('I', 'Starting')),
    salt('DEBUG', 'salt.minion', 'Minion return retry timer set to 7 seconds'),
  ],
  takes: ({ text, level, record }) =>
    speaksOfRetry(isAtLeast(level, 'warning') || record.lines.length === 1 ? text : record.head) &&
    !(record.format === 'text' && PROSE.test(text)),
});

export const failedTool = catchall({
  code: 'tool.error',
  meaning: 'A command said that it failed. The lines before it often hold the cause.',
  matches: [
    [
      'Error: UPGRADE FAILED: timed out waiting for the condition',
      'Error: UPGRADE FAILED: timed out waiting for the condition',
    ],
  ],
  ignores: [
    lines('$ helm lint ./chart', '1 chart(s) linted, 0 chart(s) failed'),
    lines('$ minikube start', '👍  Starting control plane'),
    "$ kubectl get pods || echo 'error: none'",
  ],
  takes: ({ record, level }) => record.format === 'tool' && level === 'error',
});

export const unknownError = catchall({
  code: 'log.error',
  meaning:
    'The program logged this as an error. No rule knows more about it; read the records of the same process just before it.',
  matches: [[lines(klog('E', 'watch 17 closed'), klog('E', 'watch 18 closed')), 'watch 17 closed']],
  ignores: [klog('I', '"SyncLoop ADD" pods=["shop/error-pages"]')],
  takes: ({ level }) => isAtLeast(level, 'error'),
});

const FAILURE = new RegExp(
  [
    "^(?:(?:[Ff]ailed|[Uu]nable|[Cc]ould not|[Cc]ouldn't)(?: [a-z]|:)|[Ee]rror(?::| (?:[a-z]+ing|in|on|at|from|while|when|during|occurred)\\b))",
    String.raw`(?<![\w"'/=-]|\d )failed(?:[:,]| (?:to|with|for|from|\w+ probe)\b|\.?$)`,
    // Trouble that Kubernetes and Salt are known to log at info level
    'became not ready|is not healthy|is evicted|handshake error|error: rpc error|^Dropping .{1,300} out of the queue|[Kk]ey rejected',
  ].join('|'),
);
const EXPECTED =
  /^(?:[Ff]ailed to acquire lease|Unable to decode (?:server response into a Table|an event from the watch))|(?:error|err|failed)[:=]? ?(?:<nil>|nil|null|0|false|\[\]|"")(?!\w)|\b(?:[Ss]kipping(?! pod sync)|[Ii]gnoring|[Ff]alling back)\b/;

function failsAtInfo({ level, text, record }: Statement): boolean {
  if (level !== 'info' || EXPECTED.test(text)) return false;
  return (
    FAILURE.test(record.title.slice(0, 300)) ||
    (record.family === 'klog' && errorOf(record) !== undefined && /fail|err/i.test(record.title))
  );
}

export const unknownWarning = catchall({
  code: 'log.warning',
  readsAll: true,
  meaning: 'The program logged this as a warning, or told of a failure at a lower level. No rule knows more about it.',
  cues: [
    'failed',
    'error',
    'unable',
    'could not',
    "couldn't",
    'not ready',
    'not healthy',
    'evicted',
    'out of the queue',
    'key rejected',
  ],
  matches: [
    [
      salt('WARNING', 'salt.utils.parsers', 'Minion received a SIGTERM. Exiting.'),
      'Minion received a SIGTERM. Exiting.',
    ],
    [
      klog('I', 'Container app failed liveness probe, will be restarted'),
      'Container app failed liveness probe, will be restarted',
    ],
    [klog('I', '"Node became not ready" node="n1"'), 'Node became not ready'],
    [
      klog('I', 'GRPC error: rpc error: code = Internal desc = no space'),
      'GRPC error: rpc error: code = Internal desc = no space',
    ],
    [klog('I', '"Error getting keys" err="timeout"'), 'Error getting keys: timeout'],
  ],
  ignores: [
    klog('I', 'failed to acquire lease ops/tuner-lock'),
    klog('I', 'Exec exits with exit code 0 and error <nil>'),
    klog('I', 'Jobs: 2 succeeded, 0 failed'),
    klog('I', 'Error budget exporter started'),
  ],
  takes: (statement) => statement.level === 'warning' || failsAtInfo(statement),
});
