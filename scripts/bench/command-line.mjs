import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '../root.mjs';

const ROUNDS = 3;
const COUNT_LEVELS = ';select log_level,count(*) from all_logs group by 1';
// Node tells its own peak; the shell's `times` tells the CPU time of any program, with all its threads.
const REPORT_PEAK = path.join(import.meta.dirname, 'report-peak.cjs');

/**
 * @param {readonly string[]} command
 * @param {readonly number[]} exitCodes Those that mean it did its work.
 * @returns {{ seconds: number, megabytes: number } | null} Null where the program is not installed.
 */
function measure(command, exitCodes) {
  // lnav writes its settings into the home folder, or failing that the current one.
  const home = mkdtempSync(path.join(tmpdir(), 'infralog-bench-'));
  const script = '"$@" >output; code=$?; times; exit $code';
  // Nothing else is passed on: NODE_EXTRA_CA_CERTS alone costs Node 20 a tenth of a second.
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, LC_ALL: 'C.UTF-8' }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], options);
  const printed = statSync(path.join(home, 'output')).size > 0;
  rmSync(home, { recursive: true });
  if (status === 127) return null;
  if (!exitCodes.includes(status)) throw new Error(`${command.join(' ')} exited ${status}: ${stderr}`);
  if (!printed) throw new Error(`${command.join(' ')} printed nothing, so it did not read the file as a log.`);
  const [user, system] = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(-2)
    .map(([, minutes, seconds]) => 60 * minutes + Number(seconds));
  return { seconds: user + system, megabytes: (Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024) / 1e6 };
}

/** @param {string} file */
export function measureCheck(file) {
  return measure(
    [process.execPath, '--require', REPORT_PEAK, path.join(ROOT, 'dist', 'infralog.js'), 'check', file],
    [0, 1],
  );
}

/**
 * The least CPU time of alternating runs, since a busy machine only ever adds to it, and the highest peak.
 * @param {string} file
 */
export function compareWithLnav(file) {
  const lnav = [process.env.LNAV ?? 'lnav', '-n', '-c', COUNT_LEVELS, file];
  const rounds = Array.from({ length: ROUNDS }, () => ({ ours: measureCheck(file), theirs: measure(lnav, [0]) }));
  return {
    seconds: Math.min(...rounds.map(({ ours }) => ours.seconds)),
    megabytes: Math.max(...rounds.map(({ ours }) => ours.megabytes)),
    lnavSeconds: rounds[0].theirs && Math.min(...rounds.map(({ theirs }) => theirs.seconds)),
  };
}
