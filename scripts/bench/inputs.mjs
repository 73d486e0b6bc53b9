import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root.mjs';

const FOLDER = path.join(ROOT, '.cache', 'bench');
const KLOG = /^(?<level>[IWEF])\d{4} [\d:.]{15}/;
const SALT = /^(?<stamp>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d),(?<ms>\d{3})/;
const JID = /\b20\d{18}\b/g;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const HOUR_MS = 3_600_000;

/** @param {string} name */
const sample = (name) =>
  readFileSync(path.join(ROOT, 'samples', name), 'utf8')
    .trimEnd()
    .split('\n');

/**
 * The samples again and again, with a clock that runs on.
 * @param {boolean} journal
 * @returns {Iterable<string>}
 */
function* klogRounds(journal) {
  const lines = [...sample('controller-manager.log'), ...sample('kubectl.log')];
  for (let ms = Date.UTC(2024, 2, 5); ; ) {
    const round = lines.map((line) => {
      if (KLOG.test(line)) ms += 23;
      const [, month, day, time] = new Date(ms).toISOString().split(/[-TZ]/);
      const stamped = line.replace(KLOG, `$<level>${month}${day} ${time}000`);
      return journal ? `${MONTHS[month - 1]} ${day} ${time.slice(0, 8)} node-1 kubelet[1187]: ${stamped}` : stamped;
    });
    yield `${round.join('\n')}\n`;
  }
}

/** @returns {Iterable<string>} */
function* saltRounds() {
  // lnav takes a file with a diff near its start for a diff, and would not read it as a log.
  yield `${sample('salt/master.log').join('\n')}\n`;
  const lines = sample('salt/minion-web01.log');
  for (let round = 0; ; round++) {
    const later = (_, stamp, ms) =>
      `${new Date(Date.parse(`${stamp}Z`) + round * HOUR_MS).toISOString().slice(0, 19).replace('T', ' ')},${ms}`;
    const renumbered = (jid) => jid.slice(0, 14) + String(round % 1e6).padStart(6, '0');
    yield `${lines.map((line) => line.replace(SALT, later).replace(JID, renumbered)).join('\n')}\n`;
  }
}

const ROUNDS = { klog: () => klogRounds(false), journal: () => klogRounds(true), salt: saltRounds };

export const INPUT_NAMES = Object.keys(ROUNDS);

/**
 * A log made from samples/, kept in .cache/bench for the next run.
 * @param {string} name
 * @param {number} megabytes
 * @returns {string} Its path.
 */
export function inputOf(name, megabytes) {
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
