import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { HEXDUMP, JID, jobEnd, jobStart, outage } from '../features/lines';

const bytes = (lines) => Buffer.from(`${lines.join('\n')}\n`);
const kubelet = outage().filter((line) => !line.includes('6443'));
const scheduler = outage().filter((line) => line.includes('6443'));

export const CRASH_LINE = kubelet.findIndex((line) => line.includes('CrashLoopBackOff'));
export const DUMP_LINE = kubelet.length + 1;

/** A kubelet that tells of an API server's crash loop, a scheduler that is refused by it, a minion, and no log. */
export const CAPTURE = {
  'node-1/kubelet.log.gz': gzipSync(bytes([...kubelet, ...HEXDUMP])),
  'node-1/scheduler': bytes(scheduler),
  'node-1/minion.log': bytes([...jobStart(11, JID), jobEnd(11, JID)]),
  'README.txt': bytes(['Collected after the upgrade.']),
};

export const zipped = () => zipSync(CAPTURE);
