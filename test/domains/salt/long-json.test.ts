import { expect, it } from 'vitest';
import { Pass } from '../../../server/src/analysis/pass';

function analyse(text) {
  const pass = new Pass({ keep: 'lists' });
  pass.push(Buffer.from(text));
  return pass.end();
}

it('reads every minion of one JSON document that is longer than a record may be', () => {
  const changes = { lines: Array(1000).fill(0) };
  const minions = Array.from({ length: 520 }, (_, index) => [
    `web${index}`,
    { 'cmd_|-fetch_|-true_|-run': { changes, comment: 'Ran', result: index !== 519 } },
  ]);
  const text = JSON.stringify(Object.fromEntries(minions), null, 4);
  const { jobs, notes, problems } = analyse(text);
  expect(notes).toEqual([]);
  expect(jobs.map(({ minion, outcome }) => `${minion} ${outcome}`)).toEqual(
    minions.map(([minion]) => `${minion} ${minion === 'web519' ? 'failed' : 'succeeded'}`),
  );
  expect(text.split('\n')[problems[0].mark.line]).toContain('"result": false');
});
