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
