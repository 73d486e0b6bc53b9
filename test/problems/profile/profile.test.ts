import { expect, it } from 'vitest';
import { Pass } from '../../../server/src/analysis/pass';
import { MOST_MESSAGES } from '../../../server/src/problems/profile/profiler';
import { klog, salt } from '../../domains/lines';

function profileOf(lines, options = { profiles: true }) {
  const pass = new Pass({ keep: 'problems', ...options });
  pass.push(Buffer.from(lines.join('\n')));
  return pass.end().profile;
}

it('is made only when it is asked for', () => {
  expect(profileOf([klog('Synced')], {})).toBeUndefined();
});

it.each([
  [klog('Started pod "web" in 3s (attempt=2)'), 'Started pod in attempt'],
  [klog('"Volume attached" pod="shop/web" volume="data"'), 'Volume attached'],
  [klog('"Sync failed" err="disk is full" pod="shop/web"', { level: 'E' }), 'Sync failed disk is full'],
  [klog('Dialling 10.0.0.7:2379 for shop/web-q2m4x, again'), 'Dialling for again'],
  [klog('Updated to &Lease{Holder: node one}'), 'Updated to'],
  [salt(7, 'Running state [echo hello world] at time 08:00:00.1'), 'Running state at time'],
  [salt(7, "Executing command 'ls' in directory '/root'"), 'Executing command in directory'],
])('%s has the words: %s', (line, words) => {
  expect(profileOf([line]).messages.map((message) => message.words.join(' '))).toEqual([words]);
});

it('counts the records of one shape and level together', () => {
  const { messages } = profileOf([klog('Synced 1'), klog('Synced 22'), klog('Synced 3', { level: 'W' })]);
  expect(messages.map(({ level, count }) => `${level} ${count}`)).toEqual(['info 2', 'warning 1']);
});

it('is bounded, and says when it is not whole', () => {
  const wordOf = (index) => [...String(index)].map((digit) => 'abcdefghij'[digit]).join('');
  const profile = profileOf(Array.from({ length: MOST_MESSAGES + 50 }, (_, index) => klog(`Met ${wordOf(index)}`)));
  expect([profile.messages.length, profile.isWhole]).toEqual([MOST_MESSAGES, false]);
});
