import { expect, it } from 'vitest';
import { findJids } from '../../../server/src/domains/salt/jid';

const JID = '20240305080000123456';

it('finds a jid at any distance into a line', () => {
  for (let index = 0; index < 45; index++) expect(findJids(' '.repeat(index) + JID)).toEqual([{ jid: JID, index }]);
});

it.each([
  [`salt/job/${JID}/ret/web01`, [JID]],
  [`with jid ${JID}_18004`, [`${JID}_18004`]],
  [`{'jid': '${JID}', 'arg': ['20240305075959000001']}`, [JID, '20240305075959000001']],
  [`${JID},${JID}`, [JID, JID]],
  ['20241305080000123456 has no such month', []],
  ['20240305250000123456 has no such hour', []],
  ['18446744073709551615', []],
  [`${JID}7`, []],
  [`sha256:ab${JID}cd`, []],
])('finds in %s: %j', (text, jids) => {
  expect(findJids(text).map(({ jid }) => jid)).toEqual(jids);
});
