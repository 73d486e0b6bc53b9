import { describe, expect, it } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { readBody } from '../../../server/src/features/bodies/open-body';
import { ChangedLog, redact, refusalOf } from '../../../server/src/features/redaction/redact';
import {
  cutAt,
  envelope,
  field,
  HEADER,
  hexdump,
  jsonBody,
  jsonOf,
  newBody,
  oldBody,
  sample,
} from '../../bodies/samples';

const redacted = async (text) => [...(await redact(logOf(text))).pieces()].join('');
const decodedBodies = (text) => logOf(text).analysis.bodies.map((body) => readBody(logOf(text), body).decoded);

// No key or word gives this value away, and it spans three rows.
const VALUE = 'Zq7-Xv9"Kw3|Jy5 Hn1\\Gp8-Wd2-Vr6-Tb4-Qs0';
const BASE64 = Buffer.from(VALUE).toString('base64');
const protobuf = hexdump(
  envelope('v1', 'Secret', field(1, field(1, 'db')), field(2, field(1, 'dsn'), field(2, VALUE)), field(3, 'Opaque')),
);
const cbor = hexdump(
  Buffer.concat([
    Buffer.from('\xd9\xd9\xf7\xa2\x44data\xa1\x43dsn\xd6\x58', 'latin1'),
    Buffer.from([VALUE.length]),
    Buffer.from(`${VALUE}\x44kind\x46Secret`),
  ]),
);
const json = `{"apiVersion":"v1","data":{"dsn":"${BASE64}"},"kind":"Secret"}`;

/** The pieces of the value that can still be read: as text, as base64, or from hex digits however they are laid out. */
function recoverable(text) {
  const digits = text.match(/(?<=[ \t])[\da-f]{2}(?= |$)/gm) ?? [];
  const readable = text.replace(/\\+(?=")/g, '') + Buffer.from(digits.join(''), 'hex').toString('latin1');
  const pieces = (secret, length) =>
    Array.from(secret.slice(length - 1), (_, start) => secret.slice(start, start + length));
  return [...pieces(VALUE, 3), ...pieces(BASE64, 4)].filter((piece) => readable.includes(piece));
}

/** The copy shows nothing of the value, and is otherwise the log: what differs is a mask, `*` or its hex. */
async function expectMasked(log) {
  const copy = await redacted(log);
  const unmasked = copy.replace(/[*2a]/g, (_, at) => log.charAt(at));
  expect({ copy, left: recoverable(copy) }).toEqual({ copy, left: [] });
  expect(unmasked.trimEnd()).toBe(log.trimEnd());
}

const each = (wrap) => (text) => text.trimEnd().split('\n').map(wrap).join('');
const cri = (tag, part) => `2022-06-09T04:31:58.085646123Z stderr ${tag} ${part}\n`;
const WRAPPERS = {
  bare: (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  journal: each((line) => `>Mar  5 08:14:06 n1 kubelet[87]: ${line}\n`),
  docker: each((line) => `${JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: '2022-06-09T04:31:58.1Z' })}\n`),
  'split by CRI': each((line) => cri('P', line.slice(0, 65)) + cri('F', line.slice(65))),
  squeezed: (text) => text.replace(/ +/g, ' '),
};

describe.each(Object.entries(WRAPPERS))('a Secret in a log that is %s', (_, wrap) => {
  const logs = [oldBody, newBody, jsonBody].flatMap((logged) =>
    [protobuf, cbor, json].map((body) => wrap(logged(body))),
  );

  it('cannot be recovered, and the log keeps its lines and still decodes', async () => {
    for (const log of logs) {
      const copy = await redacted(log);
      expect(recoverable(log)).not.toEqual([]);
      expect({ copy, left: recoverable(copy) }).toEqual({ copy, left: [] });
      expect(copy.split('\n').length).toBe(log.split('\n').length);
      expect(decodedBodies(copy).map((decoded) => [jsonOf(decoded).kind, decoded.stop])).toEqual([['Secret', null]]);
      expect(logOf(copy).analysis.bodies[0].exposesSecret).toBe(false);
    }
  });
});

describe('redaction', () => {
  it.each([protobuf, cbor, json])('leaves nothing of a Secret, wherever it is cut', async (body) => {
    for (let limit = 1; limit < body.length; limit++) {
      await expectMasked(oldBody(cutAt(limit, body)));
    }
  });

  it('leaves nothing of a Secret, whichever row is missing or repeated', async () => {
    const rows = protobuf.trimEnd().split('\n');
    for (const index of rows.keys()) {
      for (const damaged of [rows.toSpliced(index, 1), rows.toSpliced(index, 0, rows[index])]) {
        await expectMasked(oldBody(damaged.join('\n')));
      }
    }
  });

  it.each([
    ['behind an unknown prefix', protobuf.replace(/^(?=.)/gm, 'seen at dawn ~ ')],
    ['inside a string', `${HEADER} "Sent" dump=${JSON.stringify(protobuf)}`],
    [
      'that is CBOR in Go quoting',
      String.raw`${HEADER} "Request Body" body="\xd9\xd9\xf7\xa2Ddata\xa1Cdsn\xd6KZq7-Xv9-Kw3DkindFSecret"`,
    ],
    ['that nothing announces', protobuf],
  ])('leaves nothing of a body %s', async (_, log) => {
    expect(recoverable(log)).not.toEqual([]);
    await expectMasked(log);
  });

  it('masks both columns alike, and nothing else', async () => {
    const secret = envelope('v1', 'Secret', field(2, field(1, 'a'), field(2, 'hunter2')));
    expect(await redacted(oldBody(hexdump(secret)))).toBe(`${HEADER} Response Body:
00000000  6b 38 73 00 0a 0c 0a 02  76 31 12 06 53 65 63 72  |k8s.....v1..Secr|
00000010  65 74 12 0e 12 0c 0a 01  61 12 07 2a 2a 2a 2a 2a  |et......a..*****|
00000020  2a 2a 1a 00 22 00                                 |**..".|
`);
  });

  it('masks a password in a Pod without harming the next field', async () => {
    const env = field(7, field(1, 'DB_PASSWORD'), field(2, 'hunter2'));
    const pod = envelope('v1', 'Pod', field(2, field(2, field(3, '--token=abc123'), field(4, 'serve'), env)));
    const [decoded] = decodedBodies(await redacted(oldBody(hexdump(pod))));
    expect(jsonOf(decoded).spec.containers).toEqual([
      { command: ['--token=******'], args: ['serve'], env: [{ name: 'DB_PASSWORD', value: '*******' }] },
    ]);
  });

  it.each([
    ['secrets', '{"data":{"dsn":"****"}}'],
    ['configmaps', '{"data":{"dsn":"YQ=="}}'],
  ])('takes a patch of %s for what its URL says', async (resource, wanted) => {
    const response = `${HEADER} PATCH https://10.0.0.1/api/v1/namespaces/shop/${resource}/db 200 OK in 2 milliseconds\n`;
    const request = `${HEADER} curl -k -v -XPATCH  'https://10.0.0.1/api/v1/namespaces/shop/${resource}/db'\n`;
    expect(await redacted(oldBody('{"data":{"dsn":"YQ=="}}', 'Request') + request + response)).toContain(wanted);
  });

  it('masks a pillar secret where a command repeats it, and says what it did', async () => {
    const log = `[DEBUG   ] Pillar data: {'db': {'password': 'c0rrect-horse'}}\n[INFO    ] Executing command 'login app c0rrect-horse'\n`;
    expect(await redacted(log)).toBe(log.replaceAll('c0rrect-horse', '*************'));
    expect((await redact(logOf(log))).summary).toBe('Masked 2 places: password ×1, repeat of a secret ×1.');
  });

  it('masks a known secret in base64 wherever it starts there, in a URL, and in a hexdump', async () => {
    const spelt = ['', 'a', 'ab'].map((lead) => btoa(`${lead}c0rrect horse!`));
    const log = `${HEADER} password="c0rrect horse!"\n${HEADER} Sent ${spelt.join(' ')} c0rrect%20horse!\n`;
    const copy = await redacted(log + oldBody(hexdump(Buffer.from('\0 with c0rrect horse!'))));
    expect(copy.split('\n')[1]).toMatch(/ Sent \*+ \w{2}\*+ \w{3}\*+\w?=* \*+$/);
    expect(copy).toContain('|. with *********|');
  });

  it('spreads the password in a Secret, and not its names and hosts', async () => {
    const values = {
      ns: 'kube-system',
      host: 'db.shop.svc',
      dsn: 'postgres://app:tangerine42@db/shop',
      password: 'correct-horse',
    };
    const data = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, btoa(value)]));
    const later = `${HEADER} kube-system cannot reach db.shop.svc with tangerine42 or correct-horse\n`;
    const copy = await redacted(oldBody(JSON.stringify({ kind: 'Secret', data })) + later);
    expect(copy).toContain(later.replace('tangerine42', '***********').replace('correct-horse', '*************'));
  });

  it('leaves nothing of a hexdump that a terminal wrapped, at any width, or that lost its line breaks', async () => {
    const wrapped = (width) => oldBody(protobuf).replace(new RegExp(`.{${width}}(?=.)`, 'g'), '$&\n');
    for (const log of [
      ...Array.from({ length: 38 }, (_, more) => wrapped(40 + more)),
      oldBody(protobuf).replace(/\n/g, ' '),
    ]) {
      await expectMasked(log);
    }
  });

  it('keeps the line after a secret that is the widest', async () => {
    const log = `db:\n  password: ${'tangerine42'.repeat(6)}\nuser: app\n`;
    expect(await redacted(log)).toBe(log.replaceAll('tangerine42', '***********'));
  });

  it('masks a manifest that is longer than a window', async () => {
    const log = `kind: Secret\nstringData:\n  conf: |\n${'    tangerine\n'.repeat(20_000)}type: Opaque\n`;
    expect(await redacted(log)).toBe(log.replaceAll('tangerine', '*********'));
  });

  it('masks what a wrapper holds beside the rows of a hexdump', async () => {
    const entry = (MESSAGE) => `${JSON.stringify({ MESSAGE, _HOSTNAME: 'n1', _CMDLINE: 'app --token=abcdef' })}\n`;
    const copy = await redacted(each(entry)(oldBody(protobuf)));
    expect(copy).toContain('"app --token=******"');
    expect(copy).not.toContain('abcdef');
  });

  it('stops where the log has changed under its masks', async () => {
    const log = logOf('password=hunter2\n');
    const { pieces } = await redact(log);
    log.line = () => 'moved: password=hunter2';
    expect(() => [...pieces()]).toThrow(ChangedLog);
  });

  it('masks a private key behind the prefixes of a journal', async () => {
    const key = [
      '-----BEGIN PRIVATE KEY-----',
      'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC',
      'AQAB',
      '-----END PRIVATE KEY-----',
    ];
    const wanted = key.with(1, '*'.repeat(32)).with(2, '****');
    expect(await redacted(WRAPPERS.journal(key.join('\n')))).toBe(WRAPPERS.journal(wanted.join('\n')));
  });

  it('refuses raw bytes, but not a log that starts with NULs', () => {
    expect(refusalOf(logOf(sample('secret.pb')))).toBe('This is a binary file, and only text can be redacted.');
    expect(refusalOf(logOf('\0\0\0password=hunter2\n'))).toBeUndefined();
  });

  it('refuses a hexdump that would not fit the heap, and says what would do', () => {
    const log = logOf(oldBody(hexdump(Buffer.alloc(16 * 1200))));
    expect(refusalOf(log, 3 * 2 ** 20)).toBeUndefined();
    expect(refusalOf(log, 2 * 2 ** 20)).toBe(
      'The hexdump at line 2 is too large to redact in a heap of 2 MB. Cut it out, or run infralog with NODE_OPTIONS=--max-old-space-size=100.',
    );
  });

  it('changes nothing in a log without secrets', async () => {
    const log = oldBody(hexdump(sample('pod-crashloop.pb'))) + newBody(sample('pod-crashloop.json').toString());
    expect(await redacted(log)).toBe(log);
    expect((await redact(logOf(log))).summary).toBe('Found nothing to mask.');
  });
});
