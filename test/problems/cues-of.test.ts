import fc from 'fast-check';
import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { klog } from '../../server/src/domains/examples';
import { cuesOf } from '../../server/src/problems/cues-of';
import { options } from '../analysis/fuzz-options';

it.each([
  [/^Lost \S+ of the Leader/, [' of the leader']],
  [/[Bb]ack-?off/, ['back-off', 'backoff']],
  [/is down|went (?:away|dark)/, ['is down', 'went away', 'went dark']],
  [/(?<=: )EOF\b/, [': eof']],
  [/volume "(?<name>\w+)" busy/, ['volume ']],
  [/(?:timed out)? now/, undefined],
  [/is refused|\d+ ms/, undefined],
])('finds in %s the cues %j', (pattern, cues) => {
  expect(cuesOf(pattern)).toEqual(cues);
});

it('gives only cues of which every match holds one', () => {
  const piece = fc.constantFrom(
    'abc',
    'DEFGH',
    ' ',
    '[xy]',
    '[a-c]',
    '\\d',
    '\\w',
    '"',
    '(?:ij|klmno)',
    '(?:p(?:qrstu)?)',
  );
  const repeated = fc.tuple(piece, fc.constantFrom('', '', '', '?', '+', '*', '{2}')).map((parts) => parts.join(''));
  const sequence = fc.array(repeated, { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
  const cases = fc
    .array(sequence, { minLength: 1, maxLength: 2 })
    .map((alternatives) => new RegExp(`^(?:${alternatives.join('|')})$`))
    .filter((pattern) => cuesOf(pattern))
    .chain((pattern) => fc.tuple(fc.constant(pattern), fc.stringMatching(pattern)));
  const property = fc.property(cases, ([pattern, text]) =>
    cuesOf(pattern).some((cue) => text.toLowerCase().includes(cue)),
  );
  fc.assert(property, { ...options, numRuns: 1000 });
});

it.each(['will wait for 5 seconds', 'going to wait for 5 seconds', 'try 2 of 5'])(
  'sees %j at info level',
  (message) => {
    expect(logOf(klog('I', message)).analysis.problems).toMatchObject([{ code: 'log.retry' }]);
  },
);
