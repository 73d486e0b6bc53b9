import { expect, it } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';

const klog = (stamp) => `I${stamp} 1 a.go:1] text`;
const salt = (stamp) => `${stamp} [salt.minion][INFO    ][1] text`;
const json = (iso) => `{"ts":${Date.parse(iso)}.0,"caller":"a.go:1","msg":"text","v":0}`;

function timesOf(lines) {
  const log = logOf(lines.join('\n'));
  return lines.map((_, line) => log.factsAt(line).ms);
}

it.each([
  ['midnight', [klog('0305 23:59:59.000000'), klog('0306 00:00:01.000000')], 2000],
  ['midnight without a date', [salt('23:59:59,000'), salt('00:00:01,000')], 2000],
  ['New Year without a year', [klog('1231 23:59:59.000000'), klog('0101 00:00:01.000000')], 2000],
  ['a step back over New Year', [klog('0101 00:00:01.000000'), klog('1231 23:59:59.000000')], -2000],
  ['the end of February', [klog('0228 23:59:59.000000'), klog('0301 00:00:01.000000')], 2000],
  ['the start of a leap day', [klog('0228 23:59:59.000000'), klog('0229 00:00:01.000000')], 2000],
  ['the end of a leap day', [klog('0229 23:59:59.000000'), klog('0301 00:00:01.000000')], 2000],
  ['the `,1000` of old Salt', [salt('2016-12-25 04:56:21,999'), salt('2016-12-25 04:56:21,1000')], 1],
  ['klog after a dated record', [salt('2024-03-05 08:00:00,000'), klog('0305 08:00:02.500000')], 2500],
  ['a dated record after klog', [klog('0305 08:00:00.000000'), salt('2024-03-05 08:00:02,500')], 2500],
  ['UTC after local time', [klog('0305 13:30:00.000000'), json('2024-03-05T08:00:01Z')], 1000],
  ['a quiet hour', [klog('0305 08:00:00.000000'), klog('0305 09:00:00.000000')], 3_600_000],
])('measures across %s', (_, lines, ms) => {
  const [first, second] = timesOf(lines);
  expect(second - first).toBe(ms);
});

it('keeps the wall clock as logged, whatever the zone of the reader', () => {
  expect(timesOf([salt('2024-03-05 08:00:00,250')])).toEqual([Date.parse('2024-03-05T08:00:00.250Z')]);
});

it("takes a wrapper's time only where the record has none", () => {
  const journal = '2024-03-05T08:00:00+0000 n1 salt-minion[1]: ';
  expect(timesOf([`${journal}[INFO    ] text`, journal + salt('2024-03-05 08:00:07,000')])).toEqual(
    ['2024-03-05T08:00:00Z', '2024-03-05T08:00:07Z'].map(Date.parse),
  );
});

it('says whether the year is known', () => {
  expect(logOf(salt('2024-03-05 08:00:00,000')).analysis.dated).toBe(true);
  expect(logOf(klog('0305 08:00:00.000000')).analysis.dated).toBe(false);
});
