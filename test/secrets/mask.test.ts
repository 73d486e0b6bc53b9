import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { klog, lines, salt } from '../../server/src/domains/examples';
import { judgeIncident } from '../../server/src/incident/incident';
import { KnownSecrets } from '../../server/src/secrets/known';
import { maskerOf, maskPart, maskSecrets } from '../../server/src/secrets/mask';
import { keepEnds, keepStart } from '../../server/src/secrets/quote';

const messagesOf = (...records) =>
  logOf(lines(...records))
    .analysis.problems.map(({ headline }) => headline)
    .join('\n');

it('masks a message as client-go would', () => {
  expect(maskSecrets('clone https://ci:hunter2@git.test failed')).toBe('clone https://ci:<masked>@git.test failed');
});

it('masks a secret where the same message repeats it', () => {
  expect(maskSecrets("mysql -pswordfish: error near 'swordfish'")).toBe("mysql -p<masked> error near '<masked>'");
});

it.each([
  ['denied: tangerine', 'denied: <masked>'],
  ['denied: tanger…at login', 'denied: <masked>…at login'],
  ['denied … gerine at login', 'denied … <masked> at login'],
  ['tangerines are ripe', 'tangerines are ripe'],
])('masks %j by the record that it was taken from', (excerpt, masked) => {
  expect(maskerOf(['login password=tangerine failed'], new KnownSecrets())(excerpt)).toBe(masked);
});

it('masks before it cuts', () => {
  expect(keepStart('https://ci:tangerine@git.test', 17)).toBe('https://ci:<maske');
  expect(keepEnds('cannot log in with --password tangerine', 18)).toBe('cannot lo …  <masked>');
  expect(maskPart('--password tangerine now', 14, 24)).toBe('<masked> now');
});

it('keeps a secret that one record exposes out of the message about another', () => {
  const said = messagesOf(
    klog('E', 'cannot log in as app with c0rrect-horse'),
    klog('I', 'Using password=c0rrect-horse'),
  );
  expect(said).toContain('as app with <masked>');
});

it('masks a secret whose name stands where a long record is cut', () => {
  const record = klog(
    'E',
    `tangerine is refused ${'and so on '.repeat(250)}password=tangerine ${'and so on '.repeat(250)}`,
  );
  expect(messagesOf(record)).toContain('<masked> is refused');
});

it("masks a command's password where its output repeats it", () => {
  const failure = [
    `Command 'app ${'--flag '.repeat(100)}-u ci -p tangerine42' failed with return code: 1`,
    'stderr: no tangerine42',
  ];
  const said = messagesOf(...failure.map((message) => salt('ERROR', 'salt.loaded.int.module.cmdmod', message)));
  expect(said).toContain('no <masked>');
});

it("keeps a state's password out of the effect that needed the state", () => {
  const state = (id, comment) =>
    `----------\n          ID: ${id}\n    Function: cmd.run\n      Result: False\n     Comment: ${comment}\n     Changes:   `;
  const log = logOf(
    lines(
      'web01:',
      state('mysql -ptangerine', 'No luck'),
      state('next', 'One or more requisite failed: db.mysql -ptangerine'),
    ),
  );
  const [cause] = judgeIncident([{ path: 'a.log', digest: log.analysis }]).causes;
  const [{ headline, because }] = cause.effects;
  expect(headline).toContain('mysql -p<masked>');
  expect(because).not.toContain('tangerine');
});
