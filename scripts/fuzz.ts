// The fuzz tests at length, from a fresh seed. `FUZZ_SEED` repeats a run, and `FUZZ_RUNS` sets its length.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import path from 'node:path';
import { ROOT } from './root';

const vitest = path.join(ROOT, 'node_modules', 'vitest', 'vitest.mjs');
const { FUZZ_RUNS = '5000', FUZZ_SEED = String(randomInt(2 ** 31)) } = process.env;
const named = process.argv.slice(2);

console.log(`FUZZ_RUNS=${FUZZ_RUNS} FUZZ_SEED=${FUZZ_SEED}`);
const { status } = spawnSync(
  process.execPath,
  [vitest, 'run', '--testTimeout=0', ...(named.length > 0 ? named : ['.fuzz.test.ts'])],
  { cwd: ROOT, stdio: 'inherit', env: { ...process.env, FUZZ_RUNS, FUZZ_SEED } },
);
process.exitCode = status ?? 1;
