import { Pass } from '../../server/src/analysis/pass';
import { readSettings } from '../../server/src/analysis/read-settings';
import { judgeIncident } from '../../server/src/incident/incident';

const stamp = (second) => new Date(Date.UTC(2024, 2, 5, 8, 0, second)).toISOString();

/** A klog record, `second` seconds after 08:00. */
export const klog = (second, level, message, pid = 1) =>
  `${level}${stamp(second).slice(5, 10).replace('-', '')} ${stamp(second).slice(11, 19)}.000000 ${pid} a.go:1] ${message}`;

/** The same record every `step` seconds, both ends included. */
export function every(step, from, to, level, message, pid = 1) {
  return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) =>
    klog(from + index * step, level, message, pid),
  );
}

/** A program at work, which is what makes its silence about a failure tell. */
export const working = (from, to, pid = 1) => every(2, from, to, 'I', 'Synced', pid);

/** Records in order of time. */
export const inOrder = (...records) => records.flat().sort((a, b) => a.slice(1, 14).localeCompare(b.slice(1, 14)));

/** The incident of one log's lines, or of several logs by path. */
export function incidentOf(logs, settings = {}) {
  const named = Object.entries(Array.isArray(logs) ? { 'a.log': logs } : logs);
  const digestOf = ([path, lines]) => {
    const pass = new Pass({ path, settings: readSettings(settings).settings });
    pass.push(Buffer.from(lines.flat().join('\n')));
    return { path, digest: pass.end() };
  };
  return judgeIncident(named.map(digestOf));
}

/** A row for each cause, with its effects indented under it. */
export function rowsOf({ causes }, describe = ({ severity, standing, code }) => `${severity} ${standing} ${code}`) {
  const rows = (cause, margin) => [
    margin + describe(cause),
    ...cause.effects.flatMap((effect) => rows(effect, `${margin}  `)),
  ];
  return causes.flatMap((cause) => rows(cause, ''));
}
