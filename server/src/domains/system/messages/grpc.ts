import { harmless, passing, tableOf } from '../../message-table';

export const GRPC_MESSAGES = tableOf('grpc-go', [
  passing('internal/transport', 'The other end closed its connection, and a new one is made on demand.', [
    'W {transport: }http2Server.HandleStreams failed to read frame',
    'W {transport: }loopyWriter.run returning',
    'W {grpc: }Server.processUnaryRPC failed to write status',

    'W {Call failed: }grpc: the client connection is closing',
  ]),
  harmless('clientconn.go', 'The program closed its client while that was still connecting.', [
    'W {grpc: }addrConn.createTransport failed to connect to {etcd: }operation was canceled"$',
    'W {grpc: }addrConn.createTransport failed to connect to {etcd: }handshake failed: context canceled"$',
  ]),
]);
