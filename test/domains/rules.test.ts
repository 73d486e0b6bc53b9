import { describe, expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { RULES } from '../../server/src/domains/registry';

it('gives each rule a code of its own, as family.name', () => {
  const codes = RULES.map(({ code }) => code);
  expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
  expect(codes.filter((code) => !/^[a-z]+\.[a-z][a-z-]*$/.test(code))).toEqual([]);
});

it('has only cues in lower case and of five characters or more, since a shorter one can be missed', () => {
  const cues = RULES.flatMap((rule) => rule.cues ?? []);
  expect(cues.filter((cue) => cue !== cue.toLowerCase() || cue.length < 5)).toEqual([]);
});

it('has an example for each rule', () => {
  expect(RULES.filter(({ matches }) => matches.length === 0).map(({ code }) => code)).toEqual([]);
});

describe.each(RULES)('the rule $code', ({ code, matches, ignores }) => {
  const headlinesOf = ({ problems }) => problems.filter((found) => found.code === code).map((found) => found.headline);

  it.each(matches.map(([log, headline]) => [headline, log]))('says "%s"', (headline, log) => {
    expect(headlinesOf(logOf(log).analysis)).toEqual([headline]);
  });

  it.each(ignores)('leaves alone %j', (log) => {
    expect(headlinesOf(logOf(log).analysis)).toEqual([]);
  });
});
