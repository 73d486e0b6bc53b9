import { expect, it } from 'vitest';
import { usualSaltStart } from '../../../server/src/domains/salt/formats/usual-salt-start';
import { stagedLines } from '../../core/text/staged';
import { syntax } from '../parts';

const SALT = '2026-12-25 04:52:52,132 [salt.state       :321 ][INFO    ][18172] Running';
const OLD_SALT = '2016-12-25 04:52:52,132 [salt.minion][WARNING ][7] x[JID: 123] a';

const CHARACTERS = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)).filter((c) => !/[\r\n]/.test(c));

/** Every text that one cut, or one character dropped, changed or added, makes of it. */
function* neighbours(text) {
  for (let at = 1; at <= text.length; at++) {
    const [before, after] = [text.slice(0, at - 1), text.slice(at)];
    yield* [text.slice(0, at), before + after];
    for (const character of CHARACTERS) yield* [before + character + after, text.slice(0, at) + character + after];
  }
}

it('reads the parts of a usual Salt header,  from their codes', () => {
  const [salt] = stagedLines(SALT).map(({ codesAt, text }) => [codesAt, codesAt + text.length]);
  const { loggerStart, loggerEnd, levelStart, length, pid } = usualSaltStart(...salt);
  expect([SALT.slice(loggerStart, loggerEnd), SALT[levelStart], pid, SALT.slice(length)]).toEqual([
    'salt.state',
    'I',
    18172,
    'Running',
  ]);
});

it.each([SALT, OLD_SALT])('reads whatever is like %j from its codes as the patterns do', (usual) => {
  const differing = [...neighbours(usual)].filter((text) => {
    // The codes of a whole header still lie behind a line that was cut.
    stagedLines(usual);
    const [line] = stagedLines(text);
    return (
      JSON.stringify(syntax.signatures.startOf(line.text, line.codesAt)) !==
      JSON.stringify(syntax.signatures.startOf(text))
    );
  });
  expect(differing).toEqual([]);
});
