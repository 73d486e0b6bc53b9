// The rules of last resort: records that no other rule knows, grouped by their message with the variable parts masked.

import { errorOf, isAtLeast, type LogRecord } from '../../../core/records/record';
import { groupsOf } from '../../../problems/known-message';
import type { Severity } from '../../../problems/problem';
import { RETRY, speaksOfRetry } from '../../../problems/retry';
import { defineRule, type Rule } from '../../../problems/rule';
import { type Sighting, sighting } from '../../../problems/sighting';
import type { Statement } from '../../../problems/statement';
import { chainOf, quoting, withoutIds } from '../../../problems/template';
import { klog, lines, salt } from '../../examples';
import { reasonIn } from '../../rule-files';
import { exceptionIn } from '../formats/stacks';

interface Facts {
  readonly text: string;
  readonly varies?: boolean;
}

interface Catchall extends Pick<Rule, 'code' | 'meaning' | 'patterns' | 'readsAll' | 'matches' | 'ignores'> {
  readonly severity?: Severity;
  takes(statement: Statement): boolean;
}

/** A command's error that runs over several lines has its reason in the last. */
function withLastLine(seen: Sighting, { format, lines }: LogRecord): Sighting {
  const last = format === 'tool' && lines.length > 1 ? lines.at(-1) : undefined;
  return last ? { ...seen, also: [{ ...seen.evidence, mark: last.markOf() }] } : seen;
}

/** Of a Python traceback, only the exception says what failed. */
function withoutFrames(text: string): string {
  const exception = exceptionIn(text);
  if (!exception) return text;
  const context = text.slice(0, text.indexOf(TRACEBACK)).trim().replace(/:$/, '');
  return context ? `${context}: ${exception}` : exception;
}

const TRACEBACK = 'Traceback (most recent call last)';
const WORDS = /[\p{L}\d]/u;

function catchall({ takes, severity, ...rule }: Catchall): Rule<Facts> {
  return defineRule<Facts>({
    ...rule,
    role: 'catch-all',
    on: {
      statement(statement, report) {
        if (!takes(statement)) return false;
        const text =
          withoutFrames(statement.text).trim() || statement.record.head.trim() || 'A record without a message';
        const seen = withLastLine(sighting(statement), statement.record);
        const joins = quoting(text);
        const facts = { text };
        const { known } = statement;
        const fails = known?.kind === 'failure' ? known.fails?.(groupsOf(known, statement), statement) : undefined;
        report.add(seen, {
          facts,
          // A blank record, or a frame that is drawn around others
          severity: WORDS.test(statement.text.slice(0, 40) + statement.record.head.slice(0, 40)) ? severity : 'info',
          counter: '',
          key: chainOf(text).join(': ') || withoutIds(text),
          fails,
          joins,
        });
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

export const routineWarning = catchall({
  code: 'log.routine',
  meaning:
    'A warning that healthy systems log too: a deprecation, or a feature that is turned off. It is unlikely to be the cause of an incident.',
  severity: 'info',
  matches: [[lines(klog('W', '"route" is disabled'), klog('W', '"cronjob" is disabled')), '"route" is disabled']],
  ignores: [klog('E', 'the deprecated flag --port is no longer accepted')],
  takes: ({ level, known, text }) => level === 'warning' && known?.kind === 'benign' && !reasonIn(text)?.reason.serious,
});

// The words of the person who pasted the log
const PROSE = /\b(?:I|[Ww]e|me|my|our|isn't|didn't|doesn't|seems|keeps)\b|\?\s*$/;

export const unknownRetry = catchall({
  code: 'log.retry',
  meaning: 'Something did not work and is being tried again. The message, or the record just before it, says what.',
  patterns: [RETRY],
  matches: [
    [klog('I', '"Sync is behind, requeuing" key="shop/web" delay="5s"'), 'Sync is behind, requeuing'],
    [klog('I', 'Re-enqueueing claim data-0'), 'Re-enqueueing claim data-0'],
  ],
  ignores: [
    klog('I', 'created job retry-failed-mail with Backoff Limit 6'),
    klog('I', 'Giving up, will not retry'),
    klog('I', 'Result: {Requeue:false}'),
    klog('I', 'No need to requeue'),
    klog('I', 'Taking a snapshot. Will retry on Busy errors'),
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
    'error: rpc error',
  ].join('|'),
);

const ALARMING = /fail|err/i;

/** A line without a level needs both the words of a failure and a reason for it. */
function failsWithoutLevel({ level, known, record, text }: Statement): boolean {
  if (level !== 'none' || known || record.format !== 'text' || PROSE.test(text)) return false;
  return FAILURE.test(text.trim().slice(0, 300)) && reasonIn(text) !== undefined;
}

function failsAtInfo({ level, known, record }: Statement): boolean {
  if (level !== 'info') return false;
  if (known) return known.kind === 'failure';
  return (
    FAILURE.test(record.title.slice(0, 300)) ||
    (record.kind.headed === true && errorOf(record) !== undefined && ALARMING.test(record.title))
  );
}

export const unknownWarning = catchall({
  code: 'log.warning',
  readsAll: true,
  meaning: 'The program logged this as a warning, or reported a failure at a lower level. No rule knows more about it.',
  patterns: [FAILURE, /[Ff]ailed|[Ee]rror/],
  matches: [
    [salt('WARNING', 'salt.minion', 'Unable to read the grains cache'), 'Unable to read the grains cache'],
    [klog('I', 'A member failed to answer, will be dropped'), 'A member failed to answer, will be dropped'],
    [klog('I', 'GRPC error: rpc error: code = Internal desc = no space'), 'GRPC error: no space'],
    [klog('I', '"Error getting keys" err="timeout"'), 'Error getting keys: timeout'],
  ],
  ignores: [
    klog('I', 'failed to acquire lease ops/tuner-lock'),
    klog('I', 'Exec exits with exit code 0 and error <nil>'),
    klog('I', 'Jobs: 2 succeeded, 0 failed'),
    klog('I', 'Error budget exporter started'),
  ],
  takes: (statement) => statement.level === 'warning' || failsAtInfo(statement) || failsWithoutLevel(statement),
});
