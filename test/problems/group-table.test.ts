import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { LIMITS } from '../../server/src/core/text/limits';
import { klog } from '../../server/src/domains/examples';

/** Digits would be masked, so each number is spelled in letters. */
const wordOf = (number) => String(number).replace(/\d/g, (digit) => 'abcdefghij'[digit]);
const distinct = (level) =>
  Array.from({ length: LIMITS.problems + 50 }, (_, number) => klog(level, `odd ${wordOf(number)}`));

it.each([
  ['a fatal record after too many warnings', 'W', [klog('F', 'the vault is sealed')]],
  ['a fatal record after too many errors', 'E', [klog('F', 'the vault is sealed')]],
  [
    'an error that repeats after too many that do not',
    'E',
    [klog('E', 'the vault is sealed'), klog('E', 'the vault is sealed')],
  ],
])('keeps the words of %s, and loses no line', (_, level, cause) => {
  const lines = [...distinct(level), ...cause];
  const { problems } = logOf(lines.join('\n')).analysis;
  expect(problems.map(({ headline }) => headline)).toContain('the vault is sealed');
  expect(problems.flatMap(({ evidence }) => evidence).length).toBe(lines.length);
  expect(problems.length).toBeLessThanOrEqual(LIMITS.problems + 1);
});
