import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { klog, lines, salt } from '../../server/src/domains/examples';
import { redact } from '../../server/src/features/redaction/redact';
import { judgeIncident } from '../../server/src/incident/incident';
import { KnownSecrets } from '../../server/src/secrets/known';
import { maskerOf, maskPart, maskSecrets } from '../../server/src/secrets/mask';
import { keepEnds, keepStart, quoteCommand } from '../../server/src/secrets/quote';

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

it.each(['correcthorsebattery', 'swordfish', 'hunter2', '4711'])(
  'masks the exposed %s wherever it is repeated',
  async (word) => {
    const state = `/opt/migrate app ${word}`;
    const log = logOf(
      lines(
        salt('INFO', 'salt.state', `File changed:\n+db_password = ${word}`),
        salt('INFO', 'salt.state', `Running state [${state}] at time 08:00:00.000000`),
        salt('ERROR', 'salt.state', `no access for ${word}`),
        salt('INFO', 'salt.state', `Completed state [${state}] at time 08:00:00.000000 (duration_in_ms=5.5)`),
      ),
    );
    const { problems, jobs } = log.analysis;
    expect(problems.map(({ code }) => code)).toEqual(['salt.state-failed', 'exposure.secret']);
    expect(problems[0].message).not.toContain(word);
    expect(jobs.flatMap(({ states }) => states)).toMatchObject([
      { name: '/opt/migrate app <masked>', reason: 'no access for <masked>' },
    ]);
    expect([...(await redact(log)).pieces()].join('').split('*'.repeat(word.length))).toHaveLength(5);
  },
);

it('leaves a longer name that holds an exposed word', () => {
  expect(messagesOf(klog('I', 'Using password=salt'), klog('E', 'salt-api cannot read /srv/salt with salt'))).toContain(
    'salt-api cannot read /srv/salt with <masked>',
  );
});

it.each([
  ['systemctl restart nginx', 'systemctl restart nginx'],
  ['ls /opt/flag', 'ls /opt/flag'],
  ['test $(cat /opt/flag) -ge 3', 'test … /opt/flag …'],
  ['/opt/migrate app correcthorsebattery', '/opt/migrate app …'],
  ['A=1 vendor-cli -k walnut "two words" ./in/x.csv && sync', '… vendor-cli … ./in/x.csv && sync'],
])('quotes %j without the arguments that could be a password', (command, quoted) => {
  expect(quoteCommand(command)).toBe(quoted);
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
  expect(because).toMatch(/\w/);
  expect(because).not.toContain('tangerine');
});
