// Many files as one incident: a support bundle, the same packed, and the jobs of a large fleet.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { COUNT_LEVELS, type Cost, measure, measureCommand } from './command-line';
import { FOLDER, inputOf, sample } from './inputs';
import { SALT_OUTPUTS, saltOutputOf } from './salt-output';

const ROUNDS = 3;
const SMALL_FILES = 10_000;
/** As in a must-gather of a small cluster, which has 90 MB. */
const [PODS, LOG_BYTES] = [1200, 30e6];
const JID = /\b20\d{18}\b/g;

function folderOf(name: string, files: () => Iterable<readonly [string, string]>): string {
  const folder = path.join(FOLDER, name);
  if (existsSync(folder)) return folder;
  rmSync(`${folder}.part`, { recursive: true, force: true });
  for (const [file, text] of files()) {
    mkdirSync(path.dirname(path.join(`${folder}.part`, file)), { recursive: true });
    writeFileSync(path.join(`${folder}.part`, file), text);
  }
  renameSync(`${folder}.part`, folder);
  return folder;
}

function manifestOf(name: string, namespace: string): string {
  const data = Array.from({ length: 600 }, (_, key) => `  setting-${key}: value ${key} of ${name}\n`).join('');
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n  namespace: ${namespace}\ndata:\n${data}`;
}

/** Logs of very different sizes, cut from the benchmark's klog, among twice as many manifests. */
function* bundleFiles(): Iterable<readonly [string, string]> {
  const klog = readFileSync(inputOf('klog', 100), 'latin1');
  for (let [pod, at] = [0, 0]; pod < PODS; pod++) {
    const [name, namespace] = [`app-${pod}`, `team-${pod % 50}`];
    const end = klog.indexOf('\nI', at + LOG_BYTES / Math.log(2 * PODS) / (pod + 1)) + 1;
    yield [`namespaces/${namespace}/pods/${name}/app/app/logs/current.log`, klog.slice(at, end)];
    for (const part of ['settings', 'defaults'])
      yield [`namespaces/${namespace}/core/${name}-${part}.yaml`, manifestOf(`${name}-${part}`, namespace)];
    at = end;
  }
}

/** A short log of each minion. Half of its jobs are the whole fleet's, and the others its own. */
function* fleetFiles(): Iterable<readonly [string, string]> {
  const text = `${sample('salt/minion-db01.log').slice(0, 30).join('\n')}\n`;
  for (let minion = 0; minion < SMALL_FILES; minion++) {
    const own = (jid: string): string => (minion % 2 ? jid : jid.slice(0, 14) + String(minion).padStart(6, '0'));
    yield [`${minion % 100}/minion-${minion}.log`, text.replaceAll('db01', `db${minion}`).replace(JID, own)];
  }
}

/** For each of some commands, the least times of runs in turn, and the highest peak. */
function best<Name extends string>(runs: Record<Name, () => Cost | undefined>): (name: Name) => Cost | undefined {
  const all = Array.from({ length: ROUNDS }, () =>
    Object.entries<() => Cost | undefined>(runs).map(([name, run]) => ({ name, cost: run() })),
  ).flat();
  return (wanted) =>
    all
      .flatMap(({ name, cost }) => (name === wanted && cost ? cost : []))
      .reduce<Cost | undefined>(
        (least, cost) => ({
          seconds: Math.min(cost.seconds, (least ?? cost).seconds),
          wallSeconds: Math.min(cost.wallSeconds, (least ?? cost).wallSeconds),
          megabytes: Math.max(cost.megabytes, (least ?? cost).megabytes),
        }),
        undefined,
      );
}

/** The measure, its input, the result, the target, and the figures behind a ratio. */
type Row = [string, string, number | undefined, number, string?];

function ratio(measured: string, input: string, target: number, ours?: Cost, other?: Cost): Row {
  const times = ({ wallSeconds, seconds }: Cost): string => `${wallSeconds.toFixed(1)} s, CPU ${seconds.toFixed(1)} s`;
  if (!ours || !other) return [measured, input, undefined, target];
  return [measured, input, ours.wallSeconds / other.wallSeconds, target, `(${times(ours)}, over ${times(other)})`];
}

/** @param given An unpacked bundle, in the place of the generated one. */
export function* incidentRows(given: string | undefined): Iterable<Row> {
  const folder = given === undefined ? folderOf('bundle', bundleFiles) : path.resolve(given);
  const name = path.basename(folder);
  const archive = path.join(FOLDER, 'bundle.tar.gz');
  mkdirSync(FOLDER, { recursive: true });
  execFileSync('tar', ['-czf', archive, '-C', folder, '.']);
  const bundle = best({
    folder: () => measureCommand('check', folder),
    archive: () => measureCommand('check', archive),
    lnav: () => measure([process.env.LNAV ?? 'lnav', '-n', '-r', '-c', COUNT_LEVELS, folder], [0]),
  });
  yield ratio("Wall time over lnav's", name, 0.25, bundle('folder'), bundle('lnav'));
  yield ratio("Wall time as .tar.gz over the folder's", name, 1.5, bundle('archive'), bundle('folder'));
  yield ['Peak MB', name, bundle('folder')?.megabytes, 500];
  yield ['Peak MB as .tar.gz', name, bundle('archive')?.megabytes, 500];

  const logs = folderOf('fleet', fleetFiles);
  const fleet = best({ jobs: () => measureCommand('jobs', logs), check: () => measureCommand('check', logs) });
  yield ratio('Wall time of `jobs` over `check`', '10,000 small files', 2, fleet('jobs'), fleet('check'));

  for (const shape of SALT_OUTPUTS)
    yield ['Peak MB at 100 MB', `Salt's JSON, ${shape}`, measureCommand('check', saltOutputOf(shape)).megabytes, 200];
}
