import { expect, test } from 'vitest';
import { rangeText, ticksIn } from '../../../client/page/timeline/axis';

const range = (from, to) => ({ fromMs: Date.parse(`${from}Z`), toMs: Date.parse(`${to}Z`) });
const texts = (ticks) => ticks.map(({ text }) => text);

test('ticks fall on round times, and midnight is named by its date', () => {
  const newYear = range('2025-12-31T23:52', '2026-01-01T00:11');
  expect(texts(ticksIn(newYear, 4, 'yearless'))).toEqual(['23:55', 'Jan 1', '00:05', '00:10']);
  expect(rangeText(newYear, 'whole')).toBe('2025-12-31 23:52:00 – 2026-01-01 00:11:00');
});

test('a short range shows milliseconds', () => {
  const short = range('2026-01-05T10:00:00.030', '2026-01-05T10:00:00.120');
  expect(texts(ticksIn(short, 2, 'yearless'))).toEqual(['10:00:00.050', '10:00:00.100']);
});

test('no date is made up for a log that gives none', () => {
  expect(rangeText(range('2000-01-01T10:00', '2000-01-01T10:05'), 'none')).toBe('10:00:00 – 10:05:00');
});
