import { expect, test } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { diagnostics, firstCauseRow } from '../../../server/src/features/editor/diagnostics';
import { verdictLens } from '../../../server/src/features/editor/status';
import { every, inOrder, working } from '../../incident/judged';
import { distinctErrors, judged, klog, outage, read, salt, textOf } from '../lines';

const listed = (lines) => diagnostics(judged(read(lines)));
const places = (list) => list.map(({ severity, range }) => [severity, range.start.line]);

test('three occurrences of one error are one diagnostic, which leads to the last of them', () => {
  const lines = [klog('disk is full', 'E', 1), klog('disk is full', 'E', 2), klog('disk is full', 'E', 9)];
  const [diagnostic, ...others] = listed(lines);
  expect(others).toEqual([]);
  expect(diagnostic.severity).toBe(1);
  expect(textOf(lines, diagnostic.range)).toBe('disk is full');
  expect(diagnostic.relatedInformation).toMatchObject([
    { message: 'Last seen at 10:00:09', location: { range: { start: { line: 2 } } } },
  ]);
});

test('in a log that has its newest record first, the oldest occurrence is not the last seen', () => {
  const [{ range, relatedInformation }] = listed([9, 2, 1].map((second) => klog('disk is full', 'E', second)));
  expect([range.start.line, relatedInformation]).toEqual([0, []]);
});

test('a recovered problem leads to its recovery', () => {
  const lines = [
    salt(1, "Master hostname: 'salt' not found or not responsive. Retrying in 30 seconds", { level: 'ERROR' }),
    salt(1, 'Minion is ready to receive requests!', { second: 31 }),
  ];
  const [{ relatedInformation }] = listed(lines);
  expect(relatedInformation).toMatchObject([
    { message: 'Recovered here', location: { range: { start: { line: 1 } } } },
  ]);
});

test('past 1,000 problems the errors are kept, and a diagnostic says how many are left out', () => {
  const warnings = distinctErrors(1100).map((line) => line.replace(/^E/, 'W'));
  const list = listed([...warnings, klog('disk is full', 'E')]);
  expect(list).toHaveLength(998);
  expect(list[0].message).toContain('disk is full');
  expect(list.at(-1).message).toMatch(/^104 less important problems did not fit/);
});

test('a cause is one diagnostic with its effects as related lines, and all that is over is another', () => {
  expect(listed(outage())).toMatchObject([
    {
      severity: 1,
      code: 'kube.crash-loop',
      relatedInformation: [
        { message: expect.stringMatching(/^Effect: .*6443/), location: { range: { start: { line: 295 } } } },
      ],
    },
    { severity: 3, message: '2 problems are over. The Infralog view lists them.' },
  ]);
});

test('a log whose errors all stopped has no error, unless the user has chosen that severity', () => {
  const text = outage().slice(0, 280).join('\n');
  expect(places(diagnostics(judged(logOf(text))))).toEqual([[3, 10]]);
  const { code } = logOf(text).analysis.problems[0];
  for (const [severity, level] of [
    ['error', 1],
    ['info', 3],
  ]) {
    const log = logOf(text, { severities: { [code]: severity }, mutedMessages: [], patterns: [] });
    expect(places(diagnostics(judged(log)))).toEqual([
      [level, 10],
      [level, 20],
    ]);
  }
});

const [lesser, fatal] = [klog('the cache is cold', 'E'), klog('no room is left on the disk', 'F')];

test('a lesser cause stands at a repeat below the first cause, since the panel sorts by line', () => {
  const judgement = judged(read([lesser, fatal, lesser]));
  expect(places(diagnostics(judgement))).toEqual([
    [1, 1],
    [1, 2],
  ]);
  expect(firstCauseRow(judgement)).toEqual([]);
});

test('where it has none, a row on the first line names the first cause', () => {
  expect(firstCauseRow(judged(read([lesser, fatal])))).toMatchObject([
    {
      message: expect.stringMatching(/^First cause: .*no room/),
      range: { start: { line: 0, character: 0 } },
      relatedInformation: [{ location: { range: { start: { line: 1 } } } }],
    },
  ]);
});

test('that row does not call a trouble that is over the first cause', () => {
  const exposed = 'I0105 10:00:00.000000 1 a.go:1] connecting with password=Zq8vR2mXw4Lp';
  const failing = inOrder(working(0, 3600), every(5, 60, 300, 'E', 'The disk is on fire'));
  const judgement = judged(read([exposed, ...failing]));
  expect(judgement.incident.state).toBe('recovered');
  expect(firstCauseRow(judgement).map(({ message }) => message)).toEqual(['Earlier, now over: The disk is on fire']);
});

test('the lens on the first line gives the verdict, and leads to the first cause', () => {
  const { range, command } = verdictLens(judged(read([lesser, fatal])));
  expect([range.start.line, command.title, command.arguments[1].start.line]).toEqual([
    0,
    expect.stringMatching(/^\$\(error\) Failing: .*no room/),
    1,
  ]);
  expect(verdictLens(judged(read([klog('all is well')]))).command.title).toMatch(/^\$\(pass\) No problems/);
});
