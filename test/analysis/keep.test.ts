import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { Pass } from '../../server/src/analysis/pass';
import { klog } from '../domains/lines';
import { findingsOf } from './findings';
import { fixturesIn } from './fixtures';

function endOf(text, keep) {
  const pass = new Pass({ keep });
  pass.push(Buffer.from(text));
  return pass.end();
}

it.each([...fixturesIn('engine'), ...fixturesIn('pasted')])('says the same of $name whatever it keeps', ({ text }) => {
  const analysis = endOf(text, 'lists');
  expect(findingsOf(analysis)).toEqual(findingsOf(logOf(text).analysis));
  expect(endOf(text, 'problems')).toEqual({ ...analysis, exchanges: [], bodies: [], jobs: [], jidMentions: [] });
});

it('counts a refused request and one without a status as failed, and an unanswered one not', () => {
  const traces = ['/a 200 OK in 1 milliseconds', '/b 404 Not Found in 1 milliseconds', '/c  in 1 milliseconds', '/d'];
  const text = traces.map((trace) => klog(`GET https://api.example.test${trace}`)).join('\n');
  expect(endOf(text, 'problems').counts).toEqual({ requests: 4, failedRequests: 2, jobs: 0, failedJobs: 0 });
});
