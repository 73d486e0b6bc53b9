import { describe, expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { readSettings } from '../../server/src/analysis/read-settings';
import { klog, state } from '../domains/lines';

describe('reading', () => {
  it.each([[undefined], [null], [{}]])('takes %j for no settings', (value) => {
    expect(readSettings(value)).toEqual({
      settings: { severities: {}, mutedMessages: [], ruleFiles: [] },
      mistakes: [],
    });
  });

  it.each([
    [{ severities: [] }, 'severities', 'expected an object'],
    [{ severities: { 'kube.crashloop': 'off' } }, 'severities/kube.crashloop', 'no problem has this code'],
    [{ severities: { 'log.error': 'fatal' } }, 'severities/log.error', 'expected "error", "warning", "info" or "off"'],
    [{ mutedMessages: {} }, 'mutedMessages', 'expected a list'],
    [{ mutedMessages: ['a'] }, 'mutedMessages/0', 'expected an object with a "code" and a "message"'],
    [{ patterns: {} }, 'patterns', 'expected a list'],
    [{ patterns: ['a'] }, 'patterns/0', 'expected an object with a "pattern"'],
    [{ patterns: [{ pattern: '(a' }] }, 'patterns/0/pattern', 'not an RE2 pattern'],
    [{ patterns: [{ pattern: '(a)\\1' }] }, 'patterns/0/pattern', 'not an RE2 pattern'],
    [{ patterns: [{ pattern: 'a*' }] }, 'patterns/0/pattern', 'matches every line'],
    [{ patterns: [{ pattern: 'a'.repeat(1001) }] }, 'patterns/0/pattern', '1000 characters at most'],
    [{ patterns: [{ pattern: 'a', code: 'My Code' }] }, 'patterns/0/code', 'lower-case'],
    [{ patterns: [{ pattern: 'a', code: 'log.error' }] }, 'patterns/0/code', 'built-in'],
    [{ patterns: [{ pattern: 'a', severity: 'off' }] }, 'patterns/0/severity', 'expected "error", "warning" or "info"'],
    [{ patterns: [{ pattern: 'a', level: 'info' }] }, 'patterns/0/level', 'unknown key'],
  ])('names the place of mistake %#', (value, place, words) => {
    const { settings, mistakes } = readSettings(value);
    expect(mistakes.map(({ path, message }) => [path.join('/'), message])).toEqual([
      [place, expect.stringContaining(words)],
    ]);
    expect(settings).toEqual({ severities: {}, mutedMessages: [], ruleFiles: [] });
  });

  it('keeps what is valid beside a mistake', () => {
    const { settings } = readSettings({
      severities: { nope: 'off', mine: 'info' },
      patterns: [7, { pattern: 'a', code: 'mine' }],
    });
    expect(settings).toMatchObject({ severities: { mine: 'info' }, ruleFiles: [{ rules: [{ regex: 'a' }] }] });
  });
});

describe('judging', () => {
  const LOG = [klog('disk on fire', { level: 'E' }), klog('shard 1 is stale'), klog('shard 2 is stale')];
  const problemsOf = (value, lines = LOG) =>
    logOf(lines.join('\n'), readSettings(value).settings).analysis.problems.map(
      ({ severity, code, headline, count }) => `${severity} ${code}: ${headline} ×${count}`,
    );

  it("changes a code's severity, or mutes it", () => {
    expect(problemsOf({ severities: { 'log.error': 'info' } })).toEqual(['info log.error: disk on fire ×1']);
    expect(problemsOf({ severities: { 'log.error': 'off' } })).toEqual([]);
  });

  it('finds a pattern at any level', () => {
    const patterns = [
      { pattern: 'shard \\d+ is stale', code: 'app.stale', severity: 'warning', message: 'Stale shard' },
    ];
    expect(problemsOf({ patterns })).toEqual(['error log.error: disk on fire ×1', 'warning app.stale: Stale shard ×2']);
  });

  it('lets a pattern take a record from the built-in rules, so that muting it mutes that record', () => {
    expect(problemsOf({ patterns: [{ pattern: 'on fire' }] })).toEqual(['error user.pattern: disk on fire ×1']);
    expect(problemsOf({ patterns: [{ pattern: 'on fire' }], severities: { 'user.pattern': 'off' } })).toEqual([]);
  });

  it('still follows a state whose record a pattern took', () => {
    const { settings } = readSettings({ patterns: [{ pattern: 'Completed state' }] });
    expect(logOf(state(7, 'a').join('\n'), settings).analysis.jobs[0].states).toMatchObject([{ result: true }]);
  });

  it('takes a code that is also the name of a property of every object', () => {
    expect(problemsOf({ patterns: [{ pattern: 'on fire', code: 'constructor' }] })).toEqual([
      'error constructor: disk on fire ×1',
    ]);
  });

  it('gets through a pattern on which a backtracking engine would never end', () => {
    const lines = [klog(`${'a'.repeat(200)}!`), klog('aaa')];
    expect(problemsOf({ patterns: [{ pattern: '(a+)+$' }] }, lines)).toEqual(['error user.pattern: aaa ×1']);
  });
});
