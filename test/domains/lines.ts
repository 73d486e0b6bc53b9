import { logOf } from '../../server/src/analysis/log-of';

export const analyse = (...lines) => logOf(`${lines.flat().join('\n')}\n`).analysis;

const timeAt = (ms) => new Date(Date.UTC(2024, 2, 5, 8) + ms).toISOString();

/** A klog record, `ms` after 08:00. */
export function klog(message, { level = 'I', ms = 0, pid = 1, caller = 'round_trippers.go:1' } = {}) {
  return `${level}0305 ${timeAt(ms).slice(11, 23)}000 ${String(pid).padStart(7)} ${caller}] ${message}`;
}

/** A record of a Salt log file, `ms` after 08:00. */
export function salt(pid, message, { level = 'INFO', logger = 'salt.minion', ms = 0 } = {}) {
  const stamp = timeAt(ms).slice(0, 23).replace('T', ' ').replace('.', ',');
  return `${stamp} [${logger.padEnd(17)}][${level.padEnd(8)}][${pid}] ${message}`;
}

/** The four records of a state that ran. */
export function state(pid, name, { fails = false, call = 'cmd.run', ms = 0 } = {}) {
  const logged = { logger: 'salt.state', ms };
  return [
    salt(pid, `Running state [${name}] at time 08:00:00.000000`, logged),
    salt(pid, `Executing state ${call} for [${name}]`, logged),
    salt(pid, fails ? 'It did not work' : 'It is in the correct state', { ...logged, level: fails ? 'ERROR' : 'INFO' }),
    salt(pid, `Completed state [${name}] at time 08:00:00.010000 (duration_in_ms=10.0)`, logged),
  ];
}
