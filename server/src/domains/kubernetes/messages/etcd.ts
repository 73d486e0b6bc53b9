import type { Groups } from '../../../problems/known-message';
import type { Statement } from '../../../problems/statement';
import type { Operation } from '../../../problems/subject';
import { operation, processOf } from '../../../problems/subject';
import { klog } from '../../examples';
import { atShutdown, harmless, passing, ready, starting, stopping, tableOf } from '../../message-table';

function reachingPeer({ peer }: Groups, { record }: Statement): Operation {
  return operation(`reach peer ${peer ?? record.field('peer-id')}`, processOf(record));
}

function havingLeader({ record }: Statement): Operation {
  return operation('have a leader', processOf(record));
}

export const ETCD_MESSAGES = tableOf('etcd', [
  starting('server/etcdmain, server/embed', 'etcd starts.', [
    'I Running:$',
    'I starting an etcd server',
    'I etcdmain: etcd Version: {3.3.10}',
  ]),
  ready('server/embed/serve.go', 'The member has joined a cluster that has a leader.', [
    'I {embed: }ready to serve client requests',
  ]),
  stopping('pkg/osutil/interrupt_unix.go', 'etcd was told to stop.', [
    'I received signal; shutting down',
    'I pkg/osutil: received {terminated} signal, shutting down',
  ]),
  harmless('server/embed, server/etcdmain, server/auth, pkg', 'etcd remarks on its settings at every start.', [
    'W {auth: }simple token is not cryptographically signed',
    'W Running http and grpc server on single port',
    'W failed to detect default host',
    'E {etcdmain: }forgot to set Type=notify in systemd service file',
    'W restored last compact revision',
    'W {pkg/fileutil: }check file permission{: directory "/data" exists}',
    "W it isn't recommended to use default name",
    'W {embed: }serving client traffic insecurely',
    'W {pkg/flags: }unrecognized environment variable{ ETCD_IMAGE}',
    'W {etcdmain: }the server is already initialized as member before',
    'W server has already been initialized',
    'W ignoring client auto TLS since certs given',
    'W ignoring peer auto TLS since certs given',
  ]),
  atShutdown('server/embed/serve.go', 'etcd closes its ports as it stops.', [
    'W stopping {secure }grpc server due to error',
    'W stopped {secure }grpc server due to error',
  ]),
  passing('server/embed/config_logging.go', 'A client connected and left without a word, as a port check does.', [
    'W rejected connection{ on client endpoint}: EOF',
    'W rejected connection{ on client endpoint: read}: connection reset by peer',
    'W embed: rejected connection from {"192.0.2.7:4100" }(error "EOF"',
  ]),
  passing('server/etcdserver/api/v3rpc', 'A client ended its watch or its lease.', [
    'W failed to receive {watch} request from gRPC stream',
    'W failed to send watch {control }response to gRPC stream',
  ]),
  harmless('server/etcdserver/api/v3rpc/interceptor.go', 'The figures of one slow request.', ['W request stats$']),
  passing('server/etcdserver/api/rafthttp/stream.go', 'The stream to a peer was cut, as when the peer restarts.', [
    'W {rafthttp: }lost the TCP streaming connection with peer',
    'W lost TCP streaming connection with remote peer',
    'W closed TCP streaming connection with remote peer',
    'W {rafthttp: }closed an existing TCP streaming connection with peer',
  ]),
  harmless('server/etcdserver/api/rafthttp/stream.go', 'The member reaches its peer.', [
    'W established TCP streaming connection with remote peer',
    'W started stream {writer} with remote peer',
  ]),
  passing('server/etcdserver', 'The lease was revoked already.', ['W failed to revoke lease{: }lease not found']),
  {
    kind: 'failure',
    pattern: /\bpeer (?:(?<peer>[\da-f]{1,16}) )?became inactive/,
    example: klog('W', 'rafthttp: peer 8e9e05c5 became inactive'),
    meaning: 'The member cannot reach a peer. Without a majority of them the cluster stops.',
    upstream: 'server/etcdserver/api/rafthttp/peer_status.go',
    fails: reachingPeer,
  },
  {
    kind: 'success',
    pattern: /\bpeer (?:(?<peer>[\da-f]{1,16}) )?became active/,
    example: klog('I', 'rafthttp: peer 8e9e05c5 became active'),
    meaning: 'The member reaches the peer.',
    upstream: 'server/etcdserver/api/rafthttp/peer_status.go',
    succeeds: (groups, statement) => [reachingPeer(groups, statement)],
  },
  {
    kind: 'failure',
    pattern: /raft\.node: [\da-f]{1,16} lost leader/,
    example: klog('I', 'raft.node: 8e9e05c5 lost leader 91bc3c39 at term 4'),
    meaning: 'Until the members elect another leader, this one takes no writes.',
    upstream: 'raft/node.go',
    fails: (_, statement) => havingLeader(statement),
  },
  {
    kind: 'success',
    pattern: /raft\.node: [\da-f]{1,16} (?:elected leader|changed leader)/,
    example: klog('I', 'raft.node: 8e9e05c5 elected leader 91bc3c39 at term 5'),
    meaning: 'The member has a leader.',
    upstream: 'raft/node.go',
    succeeds: (_, statement) => [havingLeader(statement)],
  },
]);
