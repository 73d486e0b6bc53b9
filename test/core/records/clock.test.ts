import { expect, it } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';

const klog = (stamp) => `I${stamp} 1 a.go:1] text`;
const salt = (stamp) => `${stamp} [salt.minion][INFO    ][1] text`;
const json = (iso) => `{"ts":${Date.parse(iso)}.0,"caller":"a.go:1","msg":"text","v":0}`;
const logrus = (stamp) => `time="${stamp}" level=info msg=text`;
const zap = (ts) => `{"level":"info","ts":${ts},"msg":"text"}`;
const journal = (stamp) => `${stamp} n1 systemd[1]: text`;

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
  ['an offset before UTC', [logrus('2024-03-05T10:00:00+02:00'), logrus('2024-03-05T08:20:00Z')], 1_200_000],
  ['an offset after UTC', [logrus('2024-03-05T08:00:00Z'), logrus('2024-03-05T03:20:00-0500')], 1_200_000],
  ['the end of summer time', [logrus('2024-10-27T02:59:59+02:00'), logrus('2024-10-27T02:00:01+01:00')], 2000],
  ['seconds and a float', [zap('1709626446.5'), zap('1.709626448e+09')], 1500],
  ['milliseconds and nanoseconds', [zap('1709626446000'), zap('1709626448000000000')], 2000],
  ['a stamp after the level', ['[INFO] 2024/03/05 08:00:00 a', 'INFO[2024-03-05T08:00:02Z] b'], 2000],
  ['a month in German', [journal('Sep 29 08:00:00'), journal('Okt 01 08:00:00')], 172_800_000],
  ['a month in French', [journal('janv. 30 08:00:00'), journal('févr. 01 08:00:00')], 172_800_000],
  ['a month in Russian', [journal('апр 29 08:00:00'), journal('мая 01 08:00:00')], 172_800_000],
  ['a month in Japanese', [journal(' 9月 29 08:00:00'), journal('10月 01 08:00:00')], 172_800_000],
  ['a month that no locale has', [journal('Xyz 30 23:59:59'), journal('Zyx 01 00:00:01')], 2000],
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
