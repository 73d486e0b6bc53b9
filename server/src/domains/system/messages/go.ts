import { klog } from '../../examples';
import { atShutdown, failure, harmless, passing, tableOf } from '../../message-table';

export const GO_MESSAGES = tableOf('go', [
  passing('src/net/http/server.go', 'A client connected and left without a word, as a port check does.', [
    'E {http: }TLS handshake error from {192.0.2.7:4100}: EOF',
    'E {http: }TLS handshake error from {192.0.2.7:4100: read}: connection reset by peer',
    'E {http2: server: }error reading preface from client',
  ]),
  failure('src/net/http/server.go', 'A client could not set up TLS with this server.', [
    'I {http: TLS }handshake error{ from 192.0.2.7:4100: bad record}',
  ]),
  harmless('src/net/http/server.go', 'A handler set its status twice, and the first counts.', [
    'E {http: }superfluous response.WriteHeader call',
  ]),
  atShutdown('src/net/http/server.go', 'The server was closed by its own program.', [
    'E {Serving: }http: Server closed',
  ]),
  passing('src/internal/poll/fd.go', 'The program closed the connection itself while it was still in use.', [
    'E {read tcp 192.0.2.7:4100: }use of closed network connection$',
  ]),
  {
    kind: 'passing',
    upTo: 'error',
    // A command's own verdict is no aside, and a pull or a mount is cancelled when it takes too long.
    pattern: /^(?!error:|[\s\S]{0,400}?(?:pull|mount|lease|lock))[\s\S]{0,4000}?context canceled\W{0,4}$/i,
    example: klog('E', 'Sync failed: context canceled'),
    meaning: 'The work was called off, as when a client hangs up or the program stops.',
    upstream: 'src/context/context.go',
  },
]);
