import { spawnSync } from 'node:child_process';
import { appendFileSync, copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '../root';
import { measure, measureCheck } from './command-line';

const ROUNDS = 3;
/** With a secret to look for, the log is read once more. At its end, nothing can be learnt of it early. */
const SECRET = '\nI0305 08:00:00.000000    1187 db.go:1] Connecting with password=not-a-real-passw0rd\n';
const VALUE = 'Qz';

/** The least CPU time of `redact` and of `check` in alternating runs, on a copy of a log with a secret added. */
export function compareRedactWithCheck(file: string): { redactSeconds: number; checkSeconds: number } {
  const folder = mkdtempSync(path.join(tmpdir(), 'infralog-bench-'));
  const log = path.join(folder, 'log');
  try {
    copyFileSync(file, log);
    appendFileSync(log, SECRET);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      redact: measure([process.execPath, path.join(ROOT, 'dist', 'infralog.js'), 'redact', log], [0]),
      check: measureCheck(log),
    }));
    return {
      redactSeconds: Math.min(...rounds.flatMap(({ redact }) => redact?.seconds ?? [])),
      checkSeconds: Math.min(...rounds.map(({ check }) => check.seconds)),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A protobuf field of bytes. */
function field(number: number, ...parts: readonly (string | Buffer)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const head = [number * 8 + 2];
  let length = content.length;
  for (; length >= 128; length >>= 7) head.push((length & 127) | 128);
  return Buffer.concat([Buffer.from([...head, length]), content]);
}

/** A list of 2,600 Secrets as client-go dumps it, in 13 MB. */
function dumpedSecrets(): string {
  const secrets = Array.from({ length: 2600 }, (_, index) =>
    field(
      2,
      field(1, field(1, `secret-${index}`)),
      field(2, field(1, 'token'), field(2, `${VALUE}${index}`.padEnd(1000, VALUE))),
    ),
  );
  const list = Buffer.concat([
    Buffer.from('k8s\0'),
    field(1, field(1, 'v1'), field(2, 'SecretList')),
    field(2, ...secrets),
  ]);
  const rows = Array.from({ length: Math.ceil(list.length / 16) }, (_, row) => {
    const bytes = list.subarray(16 * row, 16 * row + 16);
    const digits = bytes.toString('hex').replace(/../g, '$& ').padEnd(48);
    const text = bytes.toString('latin1').replace(/[^ -~]/g, '.');
    return `${(16 * row).toString(16).padStart(8, '0')}  ${digits.slice(0, 24)} ${digits.slice(24)} |${text}|\n`;
  });
  return `I0305 08:00:00.000000    1187 request.go:1] Response Body:\n${rows.join('')}`;
}

/** How many rows of that dump are lost or still show a value, when `redact` has a heap of 400 MB. */
export function rowsSpoiltUnderSmallHeap(): number {
  const input = dumpedSecrets();
  const command = ['--max-old-space-size=400', path.join(ROOT, 'dist', 'infralog.js'), 'redact', '-'];
  const { stdout } = spawnSync(process.execPath, command, { input, encoding: 'utf8', maxBuffer: 2 * input.length });
  return input.split('\n').length - stdout.split('\n').filter((row) => !row.includes(VALUE)).length;
}
