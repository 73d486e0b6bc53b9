// The labelled cases of a set, as files on disk. test/corpus/README.md describes the labels.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { ROOT } from '../root';

/** Names lines: by their numbers or by a pattern, in the files whose path matches `file`. */
export interface Pointer {
  readonly file?: string;
  readonly match?: string;
  readonly lines?: readonly number[];
}

export interface Labels {
  readonly healthy?: boolean;
  readonly recovered?: boolean;
  readonly cause?: readonly Pointer[];
  readonly says?: string;
  readonly failures?: readonly Pointer[];
  readonly effects?: readonly Pointer[];
  readonly quiet?: readonly number[];
  readonly advice?: { readonly says?: string; readonly neverSays?: string };
  readonly maxRows?: number;
}

export interface Case {
  readonly name: string;
  readonly labels: Labels;
  /** The repository of a public log, and otherwise its own name. */
  readonly origin: string;
  /** A log, or a folder of them. */
  readonly target: string;
}

const UNPACKED = path.join(ROOT, '.cache', 'corpus');
const ARCHIVE = /\.(?:zip|gz|xz)$/;
const LARGEST_BLOB = 2 ** 30;

function write(file: string, bytes: Uint8Array): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, bytes);
}

function unpack(archive: string, folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  if (!archive.endsWith('.zip')) execFileSync('tar', ['-xf', archive, '-C', folder]);
  else
    for (const [name, bytes] of Object.entries(unzipSync(readFileSync(archive))))
      if (!name.endsWith('/')) write(path.join(folder, path.join('/', name)), bytes);
}

/** Output that was pasted into a page is named by its lines:  README.md#L107-L152 */
const LINES = /#L(?<first>\d+)-L(?<last>\d+)$/;

function linesOf(file: Buffer, place: string): Buffer {
  const { first, last } = LINES.exec(place)?.groups ?? {};
  if (!first) return file;
  const lines = file.toString('latin1').split(/(?<=\n)/);
  return Buffer.from(lines.slice(Number(first) - 1, Number(last)).join(''), 'latin1');
}

/** Writes the log or bundle that a row of sources.tsv names, and returns its path; undefined without its clone. */
function checkOut(row: string, clones: string): string | undefined {
  const [kind, name = '', repository = '', commit, place = ''] = row.split('\t');
  const clone = path.join(clones, repository.replace('/', '+'));
  if (!existsSync(clone)) return undefined;
  const gitFolder = ['.git', 'repo/.git', 'repo'].map((inner) => path.join(clone, inner)).find(existsSync) ?? clone;
  const git = (...words: string[]): Buffer =>
    execFileSync('git', ['--git-dir', gitFolder, ...words], { maxBuffer: LARGEST_BLOB, stdio: 'pipe' });
  const [stored = '', member] = place.replace(LINES, '').split('!');
  const target = path.join(UNPACKED, kind === 'field' ? `${name}.log` : name);
  if (kind === 'field' && !member) write(target, linesOf(git('cat-file', 'blob', `${commit}:${stored}`), place));
  else if (ARCHIVE.test(stored)) {
    const [archive, folder] = [path.join(UNPACKED, `${name}-${path.basename(stored)}`), path.join(UNPACKED, name)];
    write(archive, git('cat-file', 'blob', `${commit}:${stored}`));
    unpack(archive, folder);
    if (member) write(target, readFileSync(path.join(folder, member)));
  } else {
    for (const file of git('ls-tree', '-rz', '--name-only', `${commit}:${stored}`).toString().split('\0').slice(0, -1))
      try {
        write(path.join(target, file), git('cat-file', 'blob', `${commit}:${stored}/${file}`));
      } catch {
        console.warn(`${name} is scored without ${file}, which the clone does not have.`);
      }
  }
  return target;
}

function targetOf(set: string, name: string, row: string | undefined, clones: string | undefined): string | undefined {
  const base = path.resolve(set, name);
  const plain = [`${base}.log`, `${base}.log.gz`, base].find(existsSync);
  if (plain) return plain;
  if (existsSync(`${base}.tar.xz`)) {
    unpack(`${base}.tar.xz`, path.join(UNPACKED, name));
    return path.join(UNPACKED, name);
  }
  if (!row) throw new Error(`${set} has labels for ${name}, but no log and no row in sources.tsv.`);
  return clones === undefined ? undefined : checkOut(row, clones);
}

/** The cases whose logs are at hand, and how many more there are. */
export function casesOf(set: string, only: RegExp, clones: string | undefined): { cases: Case[]; missing: number } {
  const names = readdirSync(set)
    .filter((file) => /^[^_].*\.json$/.test(file) && only.test(file))
    .map((file) => path.basename(file, '.json'));
  const sources = path.join(set, 'sources.tsv');
  const rows = existsSync(sources) ? readFileSync(sources, 'utf8').split('\n') : [];
  const cases = names.flatMap((name) => {
    const row = rows.find((line) => line.split('\t')[1] === name);
    const target = targetOf(set, name, row, clones);
    const labels: Labels = JSON.parse(readFileSync(path.join(set, `${name}.json`), 'utf8'));
    return target ? { name, labels, target, origin: row?.split('\t')[2] ?? name } : [];
  });
  return { cases, missing: names.length - cases.length };
}
