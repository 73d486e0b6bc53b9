import { describe, expect, it } from 'vitest';
import { fixture } from '../../analysis/fixtures';
import { analyse, klog } from '../lines';

const API = 'https://api.example.test:6443/api/v1';
const POD = `${API}/namespaces/shop/pods/web`;
const NODE = `${API}/nodes/n1`;
const json = (fields) =>
  JSON.stringify({ ts: 1709625600000.5, caller: 'transport/round_trippers.go:1', v: 8, ...fields });
const pairsOf = ({ exchanges }) => exchanges.map(({ url, status, guessed }) => [url, status, guessed]);

describe('the forms of a trace', () => {
  const BODY = '{"kind":"Pod","apiVersion":"v1","metadata":{"name":"web"}}';

  it.each([
    ['-v=6', [klog(`GET ${POD} 200 OK in 3 milliseconds`)], 0, null],
    [
      '-v=8 through 1.31',
      [
        klog(`GET ${POD}`),
        klog('Request Headers:'),
        klog('    Accept: application/json'),
        klog('Response Status: 200 OK in 3 milliseconds'),
        klog(`Response Body: ${BODY}`),
      ],
      3,
      'web',
    ],
    ['-v=9', [klog(`curl -v -XGET  -H "Accept: */*" '${POD}'`), klog(`GET ${POD} 200 OK in 3 milliseconds`)], 1, null],
    [
      '1.32, with structured bodies only',
      [
        klog(`GET ${POD}`),
        klog('Response Status: 200 OK in 3 milliseconds'),
        klog(`"Response Body" body=<\n\t${BODY}\n >`),
      ],
      1,
      'web',
    ],
    [
      'structured',
      [
        klog(`"Request" verb="GET" url="${POD}" headers=<\n\tAccept: application/json\n >`),
        klog('"Response" status="200 OK" headers=<\n\tContent-Type: application/json\n > milliseconds=3'),
        klog(`"Response Body" body=${JSON.stringify(BODY)}`),
      ],
      3,
      'web',
    ],
    [
      'JSON',
      [
        json({ msg: 'Request', verb: 'GET', url: POD }),
        json({ msg: 'Response', status: '200 OK', milliseconds: 3 }),
        json({ msg: 'Response Body', body: BODY }),
      ],
      1,
      'web',
    ],
  ])('reads %s as one exchange', (_, lines, responseLine, name) => {
    const responseBody = name && { kind: 'Pod', name, direction: 'response' };
    expect(analyse(lines)).toMatchObject({
      exchanges: [{ method: 'GET', url: POD, status: 200, ms: 3, line: 0, responseLine, guessed: false, responseBody }],
      problems: [],
    });
  });

  it.each([
    'GET /api/v1/pods: (1.5ms) 404 [kubectl/v1.17.5 127.0.0.1:38920]',
    '"HTTP" verb="GET" URI="/api/v1/pods" latency="1.5ms" userAgent="kubectl" resp=404',
  ])("reads the API server's own %s", (message) => {
    expect(analyse(klog(message)).exchanges).toMatchObject([
      { side: 'server', url: '/api/v1/pods', status: 404, ms: 1.5 },
    ]);
  });

  it.each([
    ['kubectl-1.24-v6', { 200: 9, 201: 2, 403: 1, 404: 2, 409: 1, 422: 1 }],
    ['kubectl-1.34-v8-conflict-retry', { 200: 6, 409: 6 }],
  ])('counts in %s what the audit log counted', (name, counts) => {
    const found = {};
    for (const { status } of analyse(fixture(name)).exchanges) if (status) found[status] = (found[status] ?? 0) + 1;
    expect(found).toEqual(counts);
  });
});

describe('pairing', () => {
  const status = (text, took, when) => klog(`Response Status: ${text} in ${took} milliseconds`, when);

  it('pairs overlapping requests by their durations, and calls both a guess', () => {
    const log = analyse(
      klog(`GET ${POD}`, { ms: 0 }),
      klog(`GET ${NODE}`, { ms: 10 }),
      status('404 Not Found', 5, { ms: 15 }),
      status('200 OK', 30, { ms: 30 }),
    );
    expect(pairsOf(log)).toEqual([
      [POD, 200, true],
      [NODE, 404, true],
    ]);
  });

  it('lets the bodies correct a guess', () => {
    const log = analyse(
      klog(`GET ${POD}`),
      klog(`GET ${NODE}`),
      status('200 OK', 0),
      klog('Response Body: {"kind":"Node","apiVersion":"v1","metadata":{"name":"n1"}}'),
      status('403 Forbidden', 0),
    );
    expect(pairsOf(log)).toEqual([
      [POD, 403, true],
      [NODE, 200, true],
    ]);
  });

  it('needs no guess between processes', () => {
    const log = analyse(
      klog(`GET ${POD}`),
      klog(`GET ${NODE}`, { pid: 2 }),
      status('200 OK', 0),
      status('404 Not Found', 0, { pid: 2 }),
    );
    expect(pairsOf(log)).toEqual([
      [POD, 200, false],
      [NODE, 404, false],
    ]);
  });

  it('needs no guess between pods whose processes all have PID 1', () => {
    const [a, b] = ['[pod/a/app] ', '[pod/b/app] '];
    const log = analyse(
      a + klog(`GET ${POD}`),
      b + klog(`GET ${NODE}`),
      b + status('200 OK', 0),
      a + status('404 Not Found', 0),
    );
    expect(pairsOf(log)).toEqual([
      [POD, 404, false],
      [NODE, 200, false],
    ]);
  });

  it('gives a request the body and the wait that came before it', () => {
    const log = analyse(
      klog('Request Body: {"kind":"Node","apiVersion":"v1","metadata":{"name":"n1"}}'),
      klog(`Waited for 1.5s due to client-side throttling, not priority and fairness, request: PUT:${NODE}`),
      klog(`PUT ${NODE}`),
      status('200 OK', 1),
    );
    expect(log.exchanges).toMatchObject([
      { line: 2, requestBody: { name: 'n1' }, throttledMs: 1500, spans: [{ line: 0, endLine: 3 }] },
    ]);
  });

  it('keeps the halves of an excerpt that starts and ends in mid-exchange', () => {
    expect(analyse(status('200 OK', 1), klog(`GET ${POD}`))).toMatchObject({
      exchanges: [
        { url: null, status: 200 },
        { url: POD, status: null, responseLine: null },
      ],
      problems: [],
    });
  });
});

describe('causes', () => {
  it("makes one problem of a status and kubectl's own word for it", () => {
    const log = analyse(
      klog(`GET ${POD} 404 Not Found in 3 milliseconds`),
      'Error from server (NotFound): pods "web" not found',
    );
    expect(log.exchanges).toMatchObject([{ cause: { mark: { line: 1 } } }]);
    expect(log.problems).toMatchObject([{ code: 'http.not-found', severity: 'error', count: 1 }]);
  });

  it('explains an empty status by the transport error that follows', () => {
    const log = analyse(
      klog(`GET ${POD}  in 0 milliseconds`),
      klog(`Failed to get: Get "${POD}": dial tcp 192.0.2.1:6443: connect: connection refused`, { level: 'E' }),
    );
    expect(log.exchanges).toMatchObject([{ status: null, responseLine: 0, cause: { mark: { line: 1 } } }]);
    expect(log.problems).toMatchObject([{ code: 'net.refused', count: 1 }]);
  });

  it.each([
    'Error from server (NotFound): pods "db" not found',
    'Error from server (NotFound): pods "webhook" not found',
  ])('does not take %s for the cause of a 404 on pods/web', (error) => {
    expect(analyse(klog(`GET ${POD} 404 Not Found in 3 milliseconds`), error).exchanges).toMatchObject([
      { cause: null },
    ]);
  });
});
