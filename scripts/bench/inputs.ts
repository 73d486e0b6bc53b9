import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root';

export const FOLDER = path.join(ROOT, '.cache', 'bench');
const KLOG = /^(?<level>[IWEF])\d{4} [\d:.]{15}/;
const SALT = /^(?<stamp>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d),(?<ms>\d{3})/;
const JID = /\b20\d{18}\b/g;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const HOUR_MS = 3_600_000;

export const sample = (name: string): string[] =>
  readFileSync(path.join(ROOT, 'samples', name), 'utf8')
    .trimEnd()
    .split('\n');

/** The samples again and again, with a clock that runs on. */
function* klogRounds(journal: boolean): Iterable<string> {
  const lines = [...sample('controller-manager.log'), ...sample('kubectl.log')];
  for (let ms = Date.UTC(2024, 2, 5); ; ) {
    const round = lines.map((line) => {
      if (KLOG.test(line)) ms += 23;
      const [, month, day, time = ''] = new Date(ms).toISOString().split(/[-TZ]/);
      const stamped = line.replace(KLOG, `$<level>${month}${day} ${time}000`);
      return journal
        ? `${MONTHS[Number(month) - 1]} ${day} ${time.slice(0, 8)} node-1 kubelet[1187]: ${stamped}`
        : stamped;
    });
    yield `${round.join('\n')}\n`;
  }
}

function* saltRounds(): Iterable<string> {
  // lnav takes a file with a diff near its start for a diff, and would not read it as a log.
  yield `${sample('salt/master.log').join('\n')}\n`;
  const lines = sample('salt/minion-web01.log');
  for (let round = 0; ; round++) {
    const later = (_: string, stamp: string, ms: string): string =>
      `${new Date(Date.parse(`${stamp}Z`) + round * HOUR_MS).toISOString().slice(0, 19).replace('T', ' ')},${ms}`;
    const renumbered = (jid: string): string => jid.slice(0, 14) + String(round % 1e6).padStart(6, '0');
    yield `${lines.map((line) => line.replace(SALT, later).replace(JID, renumbered)).join('\n')}\n`;
  }
}

const ROUNDS = { klog: () => klogRounds(false), journal: () => klogRounds(true), salt: saltRounds };

export const INPUT_NAMES = ['klog', 'journal', 'salt'] as const;

/** The path of a log made from samples/, kept in .cache/bench for the next run. */
export function inputOf(name: keyof typeof ROUNDS, megabytes: number): string {
  const file = path.join(FOLDER, `${name}-${megabytes}.log`);
  if (existsSync(file)) return file;
  mkdirSync(FOLDER, { recursive: true });
  const descriptor = openSync(`${file}.part`, 'w');
  let written = 0;
  for (const round of ROUNDS[name]()) {
    written += writeSync(descriptor, round);
    if (written >= megabytes * 1e6) break;
  }
  closeSync(descriptor);
  renameSync(`${file}.part`, file);
  return file;
}
