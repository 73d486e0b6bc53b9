import { expect, it } from 'vitest';
import { every, incidentOf, inOrder, klog, rowsOf, working } from './judged';

const JAM = 'the conveyor is jammed';
const STOP = 'Received SIGTERM or SIGINT signal, shutting down';

it('takes an exit for fatal although the same PID was told to stop long before', () => {
  const incident = incidentOf(inOrder(working(0, 3600), klog(101, 'I', STOP), klog(3601, 'F', JAM)));
  expect([incident.state, incident.verdict]).toEqual(['failing', `${JAM}.`]);
});

it('excuses the last shutdown of a PID that has had several', () => {
  const log = inOrder(working(0, 3600), klog(101, 'I', STOP), klog(3601, 'I', STOP), klog(3602, 'E', JAM));
  expect(rowsOf(incidentOf(log))).toEqual(['info routine log.error']);
});

it('names what the user has made an error, even in a shutdown', () => {
  const log = inOrder(working(0, 100), klog(101, 'I', STOP), klog(102, 'E', JAM));
  const incident = incidentOf(log, { severities: { 'log.error': 'error' } });
  expect([incident.state, incident.verdict]).toEqual(['failing', `${JAM}.`]);
});

it('keeps a secret that a log gave away earlier out of its last words', () => {
  const { verdict } = incidentOf({
    'kubelet.log': every(
      10,
      0,
      100,
      'E',
      'Error syncing pod, skipping: failed to "StartContainer" for "ledger" with CrashLoopBackOff: "back-off 40s restarting failed container=ledger pod=web-1_shop(1f0c)"',
    ),
    'ledger.log': [klog(0, 'I', 'Settings: password=Xk29vLq8Zr4m'), klog(1, 'I', 'Trying Xk29vLq8Zr4m')],
  });
  expect(verdict).toContain('its log ends: Trying <masked>');
});

const REFUSED = 'Get "https://n1:6443/api/v1/nodes": dial tcp 192.0.2.1:6443: connect: connection refused';

it('names an effect without saying its cause again', () => {
  const log = [every(5, 0, 30, 'E', REFUSED), klog(35, 'F', 'failed to renew lease ops/tuner: timed out')];
  expect(incidentOf(log).verdict).toBe(
    'The API server at n1:6443 refuses connections. As a result: Lost the leader lease ops/tuner.',
  );
});

it('marks an effect that is a guess', () => {
  const exit = 'Mar 05 08:00:01 n1 systemd[1]: belt.service: Main process exited, code=exited, status=1/FAILURE';
  expect(incidentOf([`Mar 05 08:00:00 n1 motor[7]: ${klog(0, 'F', JAM)}`, exit]).verdict).toBe(
    `motor: ${JAM}. Probably as a result: Unit belt.service failed.`,
  );
});

it('does not recall an unknown message that came once', () => {
  expect(incidentOf(inOrder(working(0, 600), klog(101, 'E', JAM))).verdict).toBe('No problems found in 302 records.');
});

it('says so where most of the text was not understood', () => {
  expect(incidentOf([klog(0, 'I', 'Synced'), Array(5).fill('some words')]).verdict).toBe(
    'No problems found in 1 record. Most of the text, 5 other lines, is in no format that Infralog reads.',
  );
});

it('gives the times of all who reported a failure, as it does their count', () => {
  const [cause] = incidentOf({
    'a.log': inOrder(working(0, 900), every(5, 0, 30, 'E', REFUSED)),
    'b.log': inOrder(working(0, 900), every(5, 40, 80, 'E', REFUSED)),
  }).causes;
  expect(cause.message).toContain('(×16, 08:00:00–08:01:20, stopped)');
});

it('recalls what lasted before what only cost a restart', () => {
  const { verdict } = incidentOf({
    'belt.log': inOrder(working(0, 900), every(10, 100, 400, 'E', JAM)),
    'oven.log': [klog(0, 'F', REFUSED), working(5, 900, 2)],
  });
  expect(verdict).toBe(`No problem goes on now. Earlier: belt: ${JAM}.`);
});

it('keeps the reason in a long title, and drops the aside that follows it', () => {
  const aside = `(possibly because of "crypto/rsa: verification error" while trying to verify ${'a candidate '.repeat(12)})`;
  const [cause] = incidentOf([
    klog(0, 'E', `cannot join: x509: certificate signed by unknown authority ${aside}`),
  ]).causes;
  expect(cause.headline).toBe('cannot join: x509: certificate signed by unknown authority');
});
