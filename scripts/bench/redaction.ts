import { appendFileSync, copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '../root';
import { measure, measureCheck } from './command-line';

const ROUNDS = 3;
/** With a secret to look for, the log is read once more. At its end, nothing can be learnt of it early. */
const SECRET = '\nI0305 08:00:00.000000    1187 db.go:1] Connecting with password=not-a-real-passw0rd\n';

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
