import { formatDuration, parseGoDuration } from '../../../core/text/duration';
import { working } from '../../../problems/health';
import type { Statement } from '../../../problems/statement';
import { operation } from '../../../problems/subject';
import type { Reading } from '../../../problems/wordings';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog } from '../../examples';
import { ETCD } from '../services';
import { transportErrorIn } from '../transport';

/** etcd warns from 100 ms, which any busy cluster passes now and then. */
const SLOW_MS = 1000;

const etcdLog = (members: string): string =>
  `{"level":"warn","ts":"2024-03-05T08:00:00.000Z","logger":"etcd-client",${members}}`;

function failing(headline: string, { text }: Statement): Reading | undefined {
  // A port that refuses says more.
  if (transportErrorIn(text)?.fault === 'refused') return undefined;
  return { headline, fails: working(ETCD), needs: [ETCD], severity: 'error' };
}

export const etcdFailing = ruleOfWordings({
  code: 'kube.etcd',
  meaning:
    'The API server can read and write nothing without etcd. Read the log of each member: the usual causes are a slow disk, a lost quorum and a full database.',
  ignores: [
    etcdLog('"msg":"retrying of unary invoker failed","error":"rpc error: code = Canceled desc = context canceled"'),
    klog('E', 'watch chan error: etcdserver: mvcc: required revision has been compacted'),
  ],
  wordings: [
    {
      pattern: /mvcc: database space exceeded/,
      example: [
        klog('E', 'etcdserver: mvcc: database space exceeded'),
        'etcd takes no writes: its database is over its quota',
      ],
      upstream: 'etcd: api/v3rpc/rpctypes/error.go',
      read: () => ({
        headline: 'etcd takes no writes: its database is over its quota',
        fails: operation('take writes', ETCD),
        severity: 'error',
      }),
    },
    {
      pattern: /etcdserver: (?<error>request timed out|no leader|leader changed|too many requests|unhealthy cluster)/,
      example: [
        klog('E', 'Failed to update lock: etcdserver: request timed out'),
        'etcd fails requests: request timed out',
      ],
      upstream: 'etcd: api/v3rpc/rpctypes/error.go',
      read: ({ error }, statement) => failing(`etcd fails requests: ${error}`, statement),
    },
    {
      pattern:
        /retrying of unary invoker failed.{0,600}?code = (?:DeadlineExceeded|Unavailable) desc = (?<error>[^"]{1,100})/,
      example: [
        etcdLog(
          '"msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = context deadline exceeded"',
        ),
        'etcd does not answer: context deadline exceeded',
      ],
      upstream: 'etcd: client/v3/retry_interceptor.go',
      read: ({ error }, statement) => failing(`etcd does not answer: ${error}`, statement),
    },
    {
      pattern:
        /createTransport failed to connect to \{.{0,60}?:2379\b.{0,400}?handshake failed: context deadline exceeded/s,
      example: [
        klog(
          'W',
          'grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: authentication handshake failed: context deadline exceeded',
        ),
        'etcd does not answer: the TLS handshake timed out',
      ],
      read: (_, statement) => failing('etcd does not answer: the TLS handshake timed out', statement),
    },
  ],
});

function slow(what: string, took: string | undefined): Reading | undefined {
  const ms = parseGoDuration(took ?? '');
  if (ms === null) return undefined;
  if (ms < SLOW_MS) {
    const severity = ms < SLOW_MS / 2 ? 'info' : 'warning';
    return { headline: `etcd is a little slow: ${what} took ${formatDuration(ms)}`, key: severity, severity };
  }
  return {
    headline: `etcd is slow: ${what} took ${formatDuration(ms)}`,
    fails: operation('keep up', ETCD),
    severity: 'warning',
  };
}

export const etcdSlow = ruleOfWordings({
  code: 'kube.etcd-slow',
  meaning:
    'etcd took long for what should take milliseconds. Any busy cluster does now and then; past a second, requests may time out and leases be lost. Its disk is too slow or shared, or it is short of CPU.',
  wordings: [
    {
      pattern: /^slow fdatasync|sync duration of (?<took>[\d.ms]{1,30}), expected less/,
      example: [etcdLog('"msg":"slow fdatasync","took":"2.41s"'), 'etcd is slow: a write to disk took 2.4s'],
      upstream: 'etcd: server/storage/wal/wal.go',
      read: ({ took }, { record }) => slow('a write to disk', took ?? record.field('took')),
    },
    {
      pattern: /^apply request took too long|took too long \((?<took>[\d.ms]{1,30})\) to execute/,
      example: [etcdLog('"msg":"apply request took too long","took":"5.02s"'), 'etcd is slow: a request took 5s'],
      upstream: 'etcd: server/etcdserver/txn/util.go',
      secondary: true,
      read: ({ took }, { record }) => slow('a request', took ?? record.field('took')),
    },
  ],
});
