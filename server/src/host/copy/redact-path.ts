// A redacted copy of a file, a folder or an archive. All of it is searched before any of it is written.

import { randomUUID } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { getHeapStatistics } from 'node:v8';
import { createGzip } from 'node:zlib';
import { BINARY_NOTE } from '../../analysis/analysis';
import { addTo } from '../../core/state/lists';
import { formatNumber, plural } from '../../core/text/phrases';
import { type Alias, Aliases, tableOf, textOfTable } from '../../features/redaction/aliases/aliases';
import { CAVEAT, describeCounts, type Redaction, Redactor, refusalOf } from '../../features/redaction/redact';
import { Spool } from '../file-bytes';
import { chunksOfCopy, paceOf } from '../redaction';
import { statsOf } from '../stored';
import { isRefusal, reasonOf } from '../unreadable-file';
import { type LeftOut, readInput } from './input';
import { formatOf, type OutputFile, writeOutput } from './output';

export interface AliasOptions {
  /** Names of the user's own, such as a company's. */
  readonly words: readonly string[];
  /** The file of the table. It is read if it exists, and saved. */
  readonly map?: string | undefined;
}

export interface CopyOptions {
  readonly output: string;
  readonly aliases?: AliasOptions | undefined;
  readonly signal?: AbortSignal | undefined;
  /** In bytes as they are stored. The search is the first half of them, and the writing the second. */
  onProgress?(bytesDone: number, bytesInAll: number | null): void;
  /** Just before the output is made. From then on the process must not end without an abort. */
  onWriting?(): void;
}

export interface Account {
  readonly files: number;
  /** How many places were masked, by kind of secret. */
  readonly secrets: ReadonlyMap<string, number>;
  /** Undefined unless they were asked for. */
  readonly aliases: readonly Alias[] | undefined;
  readonly leftOut: readonly LeftOut[];
}

/** Its message is one line for the user. */
export class CopyRefused extends Error {}

/** With the table of an earlier run, if there is one. `save` writes the table for its owner alone. */
export function openAliases({ words, map }: AliasOptions): { aliases: Aliases; save(): void } {
  if (map === undefined) return { aliases: new Aliases(words), save: () => {} };
  const refuse = (reason: string): CopyRefused => new CopyRefused(`cannot use ${map} as the map: ${reason}`);
  if (!statsOf(dirname(map))?.isDirectory()) throw refuse('its folder does not exist');
  const attempt = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw refuse(reasonOf(error));
    }
  };
  const saved = statsOf(map) ? tableOf(attempt(() => readFileSync(map, 'utf8'))) : [];
  if (!saved) throw refuse('it exists, and is not a table of aliases');
  const aliases = new Aliases(words, saved);
  const save = (): void => {
    const target = statsOf(map) ? realpathSync(map) : map;
    const draft = `${target}.${randomUUID()}`;
    try {
      writeFileSync(draft, textOfTable(aliases.table), { mode: 0o600, flag: 'wx' });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  };
  return { aliases, save: () => attempt(save) };
}

function checkOutput(output: string, map: string | undefined): void {
  const refuse = (reason: string): CopyRefused => new CopyRefused(`cannot write ${output}: ${reason}`);
  if (!formatOf(output)) throw refuse('name a folder, a .tar.gz or a .zip');
  if (!statsOf(dirname(output))?.isDirectory()) throw refuse('the folder above it does not exist');
  if (lstatSync(output, { throwIfNoEntry: false })) throw refuse('it exists, and nothing is ever overwritten');
  const real = (path: string): string => join(realpathSync(dirname(path)), basename(path));
  if (
    map !== undefined &&
    (resolve(map, '..') === resolve(output) || (statsOf(dirname(map)) && real(map) === real(output)))
  )
    throw refuse('the map must be kept outside the copy');
}

/** Gives each file of the copy a name of its own, which cannot lead out of the copy on any system. */
class Layout {
  private readonly taken = new Set<string>();
  /** By folder of the input, that of the copy. */
  private readonly folders = new Map([['.', '']]);

  constructor(
    private readonly rename: (part: string) => string,
    private readonly isZip: boolean,
  ) {}

  /** Only gzip can be written, so what was otherwise compressed is plain text now. */
  nameOf(name: string): string {
    return this.place(name.replace(/(?<=[^/])\.(?:xz|bz2|zst)$/, ''));
  }

  private place(path: string): string {
    const parent = path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.';
    const folder = this.folders.get(parent) ?? `${this.place(parent)}/`;
    this.folders.set(parent, folder);
    const unsafe = process.platform === 'win32' ? /[\\:*?"<>|]/g : this.isZip ? /\\|(?<=^.):/g : /(?<=^|\\)\.\.(?=\\)/g;
    const wanted = folder + this.rename(path.slice(path.lastIndexOf('/') + 1)).replace(unsafe, '_');
    // The file systems of Windows and macOS ignore case.
    const keyOf = (name: string): string => (process.platform === 'linux' ? name : name.toLowerCase());
    let name = wanted;
    for (let copy = 2; this.taken.has(keyOf(name)); copy++) name = `${wanted}~${copy}`;
    this.taken.add(keyOf(name));
    return name;
  }
}

/** Rejects with `CopyRefused` or `UnreadableFile`, or on abort, and has then left nothing behind. */
export async function redactPath(path: string, options: CopyOptions): Promise<Account> {
  const { output, signal, onProgress } = options;
  checkOutput(output, options.aliases?.map);
  const { aliases, save } = options.aliases ? openAliases(options.aliases) : { aliases: undefined, save: () => {} };
  const map = options.aliases?.map === undefined ? undefined : statsOf(options.aliases.map);
  const redactor = new Redactor(aliases);
  const searched: { name: string; finish: () => Promise<Redaction> }[] = [];
  const leftOut = new Map<string, LeftOut>();
  // An encrypted member is also damage of its archive, and a dead link also a link: the first reason for a path is kept.
  const onLeftOut = (entry: LeftOut): unknown => leftOut.has(entry.path) || leftOut.set(entry.path, entry);
  const secrets = new Map<string, number>();
  let stored = 0;

  async function* files(): AsyncIterable<OutputFile> {
    const layout = new Layout((part) => redactor.redactName(part), formatOf(output) === 'zip');
    const all = searched.length;
    for (let next = searched.shift(); next; next = searched.shift()) {
      const redaction = await next.finish();
      for (const [what, count] of redaction.counts) secrets.set(what, (secrets.get(what) ?? 0) + count);
      const chunks = chunksOfCopy(redaction, signal);
      yield {
        name: layout.nameOf(next.name),
        chunks: next.name.endsWith('.gz') ? Readable.from(chunks).compose(createGzip()) : chunks,
      };
      onProgress?.(stored * (1 - searched.length / all / 2), stored);
    }
  }

  const spool = new Spool();
  try {
    await readInput(path, {
      signal,
      spool,
      onLeftOut,
      isMap: (file) => map !== undefined && statsOf(file)?.ino === map.ino && statsOf(file)?.dev === map.dev,
      async onLog(name, log) {
        const refusal = refusalOf(log, getHeapStatistics().heap_size_limit) ?? log.analysis.damage;
        if (log.analysis.notes.includes(BINARY_NOTE)) onLeftOut({ path: name, why: 'binary' });
        else if (refusal) onLeftOut({ path: name, why: 'too large', detail: refusal });
        else searched.push({ name, finish: await redactor.search(log, paceOf(signal), name) });
        log.dropCache();
      },
      onProgress(bytesRead, bytesInAll) {
        stored = bytesRead;
        onProgress?.(bytesRead / 2, bytesInAll);
      },
    });
    const count = searched.length;
    const reasons = [...new Set(Array.from(leftOut.values(), ({ why }) => why))].join(', ');
    if (count === 0) throw new CopyRefused(`${path} holds no text that can be redacted${reasons && ` (${reasons})`}`);
    options.onWriting?.();
    await writeOutput(output, files(), save).catch((error: unknown) => {
      signal?.throwIfAborted();
      throw isRefusal(error) && error instanceof Error
        ? new CopyRefused(`cannot write ${output}: ${error.message}`)
        : error;
    });
    return { files: count, secrets, aliases: aliases?.replaced, leftOut: [...leftOut.values()] };
  } finally {
    spool.close();
  }
}

// What a redacted copy holds and lacks, in words.

const ALIASED_CAVEAT =
  'Read it before you share it: a name or a secret that nothing marks as one remains, and so do the lengths of both.';

function tally(kinds: readonly string[]): string {
  const byKind = new Map<string, string[]>();
  for (const kind of kinds) addTo(byKind, kind, kind);
  const sorted = [...byKind].sort(([, a], [, b]) => b.length - a.length);
  return sorted.map(([kind, { length }]) => `${kind} ×${formatNumber(length)}`).join(', ');
}

export function describeLeftOut({ path, why, detail }: LeftOut): string {
  return `Left out (${why}): ${path}${detail ? `: ${detail}` : ''}`;
}

/** Ends with what can remain. */
export function describeAliases(aliases: readonly Alias[] | undefined): string[] {
  if (!aliases) return [CAVEAT];
  const kinds = tally(aliases.map(({ kind }) => kind));
  return [
    kinds ? `Gave ${plural(aliases.length, 'alias', 'aliases')}: ${kinds}.` : 'Found nothing to give an alias.',
    ALIASED_CAVEAT,
  ];
}

export function describeAccount({ files, secrets, aliases, leftOut }: Account, output: string): string[] {
  const reasons = tally(leftOut.map(({ why }) => why));
  return [
    `Wrote ${plural(files, 'file')} to ${output}.`,
    reasons ? `Left out ${formatNumber(leftOut.length)}: ${reasons}.` : 'Left out nothing.',
    describeCounts(secrets),
    ...describeAliases(aliases),
  ];
}
