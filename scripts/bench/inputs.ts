import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root';

export const FOLDER = path.join(ROOT, '.cache', 'bench');
// I0305 08:14:06.066981
const KLOG = /^(?<level>[IWEF])\d{4} [\d:.]{15}/;
// 2024-03-05 08:14:06,066
const SALT = /^(?<stamp>\d{4}-\d\d-\d\d \d\d:\d\d:\d\d),(?<ms>\d{3})/;
export const JID = /\b20\d{18}\b/g;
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

const REPLAYS = { klog: () => klogRounds(false), journal: () => klogRounds(true), salt: saltRounds };

export const INPUT_NAMES = ['klog', 'journal', 'salt'] as const;

/** The path of a file or folder in .cache/bench, which is made once. One that was left half made does not count. */
export function cached(name: string, write: (draft: string) => void): string {
  const kept = path.join(FOLDER, name);
  if (existsSync(kept)) return kept;
  const draft = `${kept}.part`;
  mkdirSync(FOLDER, { recursive: true });
  rmSync(draft, { recursive: true, force: true });
  write(draft);
  renameSync(draft, kept);
  return kept;
}

/** Appends whole pieces until there are so many megabytes. */
export function fill(file: string, megabytes: number, pieces: Iterable<string>): void {
  let written = 0;
  for (const piece of pieces) {
    appendFileSync(file, piece);
    written += Buffer.byteLength(piece);
    if (written >= megabytes * 1e6) return;
  }
}

/** The path of a log that is made from samples/. */
export function inputOf(name: keyof typeof REPLAYS, megabytes: number): string {
  return cached(`${name}-${megabytes}.log`, (draft) => fill(draft, megabytes, REPLAYS[name]()));
}
