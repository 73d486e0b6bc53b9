// The tools of the MCP server, without the protocol: what each may read, what is kept, and what it answers.

import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { inspect } from 'node:util';
import { serialize } from 'node:v8';
import { printable } from '../core/text/phrases';
import { parseQuery } from '../features/filter/parse';
import { QueryMistake } from '../features/filter/query';
import { FIELDS } from '../features/filter/terms';
import { overviewOf } from '../features/overview/overview';
import { type Check, checkPaths } from '../host/check';
import { ConfigMistake, configurationFor } from '../host/configuration';
import { evidenceOf } from '../host/evidence';
import { isUnder, type ListOptions, listPaths } from '../host/list-paths';
import { placeOf, statsOf } from '../host/stored';
import { UnreadableFile } from '../host/unreadable-file';
import { readBodies, readJobs, readRecords } from '../library/read';
import type { Settings } from '../problems/settings';
import type { ConfigOptions } from '../protocol/library';
import { maskSecrets } from '../secrets/mask';
import { checkAnswer, jobsAnswer, moreOf, overviewAnswer, searchAnswer, withUnread } from './answers';
import type { Answer } from './pages';
import type { Inputs } from './server';

const ANALYSES_BYTES = 64e6;
const ANSWERS_BYTES = 16e6;
const DEFAULT_RECORDS = 100;
/** Of each section, where all are asked for. */
const BRIEF_ROWS = 5;
const SECTION_ROWS = 50;

const failure = (heading: string, ...quoted: string[]): Answer => ({ heading, quoted, isError: true });

interface Call {
  readonly settings: Settings;
  readonly signal: AbortSignal;
  readonly roots: readonly string[];
  /** The analysis of the call's paths, which is kept. */
  analysis(): Promise<Check>;
}

const TOOLS: { readonly [Name in keyof Inputs]: (input: Inputs[Name], call: Call) => Promise<Answer> } = {
  check: async (_, { analysis }) => checkAnswer(await analysis()),

  async evidence({ id, limit }, { analysis, signal }) {
    const evidence = await evidenceOf(await analysis(), id, limit, signal);
    if (!evidence) return failure('No cause has this id. Call check with the same paths and baseline for the ids.');
    const { lines, omitted } = evidence;
    return { heading: `"12:" marks evidence, and "11-" its context.${moreOf(omitted, 'place')}`, quoted: lines };
  },

  async search({ paths, query, countBy, context, limit = DEFAULT_RECORDS }, call) {
    const isCounted = countBy !== undefined;
    const search = { ...call, query: parseQuery(query), context: isCounted ? 0 : context, countBy, limit };
    return searchAnswer(await readRecords(paths, { ...search, mask: true, stopsAtLimit: true }), isCounted, limit);
  },

  async overview({ section, limit = section ? SECTION_ROWS : BRIEF_ROWS }, { analysis }) {
    const check = await analysis();
    return overviewAnswer(check, overviewOf(check.logs, check.incident, limit), section);
  },

  async jobs({ paths, jid, all }, call) {
    const { jobs, gaps } = await readJobs(paths, { ...call, jid, all });
    return jobsAnswer(jobs, jid !== undefined, gaps);
  },

  async decode({ paths: [path = ''], line }, { signal }) {
    const { bodies, gaps } = await readBodies(path, { line, mask: true, signal });
    const [body] = bodies;
    if (!body?.yaml)
      return failure('That line holds no body, Go struct or JSON that can be decoded.', ...(body?.notes ?? []));
    // Decoding can show a secret that the log held in a form in which it was not found.
    const quoted = [maskSecrets(body.yaml)];
    return withUnread({ heading: 'The body as YAML, with its secrets masked.', quoted }, gaps);
  },
};

export class Tools {
  readonly instructions: string;
  readonly queryHelp = [
    'Terms side by side must all hold; -term negates, OR joins, and brackets group.',
    'A term is a word, "a phrase" (case counts; "" matches all), /an RE2 pattern/, KEY=VALUE, or one of:',
    Array.from(FIELDS, ([name, { takes }]) => `${name}: ${takes}`).join('; '),
  ].join(' ');
  private readonly analyses = new Cache<Check>(ANALYSES_BYTES);
  /** So that a further page costs nothing, and fits the first. */
  private readonly answers = new Cache<Answer>(ANSWERS_BYTES);

  /** Throws `UnreadableFile` for a root that is no folder. */
  constructor(
    private readonly roots: readonly string[],
    private readonly config: ConfigOptions = {},
  ) {
    const wrong = roots.find((root) => !statsOf(root)?.isDirectory());
    if (wrong !== undefined) throw new UnreadableFile(wrong, 'a root must be a folder');
    const folders = roots.map((root) => resolve(root)).join(', ');
    this.instructions = `Infralog finds the cause in Salt and Kubernetes logs. Call check first, then evidence. It reads only under ${folders}. Relative paths start at ${resolve()}. Secrets are masked.`;
  }

  /** A pipe or a device could block for ever, and `-` is the protocol's own stream. */
  private mayRead(path: string): boolean {
    const { file } = placeOf(path);
    const stats = statsOf(file);
    return stats !== undefined && (stats.isFile() || stats.isDirectory()) && isUnder(this.roots, file);
  }

  async answer<Name extends keyof Inputs>(tool: Name, input: Inputs[Name], signal: AbortSignal): Promise<Answer> {
    const { roots } = this;
    const { page: _, maxCharacters: __, ...question }: Inputs['check'] = input;
    const { paths, baseline } = question;
    const named = [...paths, ...(baseline ?? [])];
    const refused = named.find((path) => !this.mayRead(path));
    // One answer for all, so that it does not tell what exists outside.
    if (refused !== undefined)
      return failure(
        'That path is no file or folder under the folders that this server may read, or is a link that leads out of them. The user can add a folder with --root.',
        `Path: ${printable(refused)}`,
        ...roots.map((root) => `May read: ${resolve(root)}`),
      );
    try {
      const { settings } = configurationFor(this.config, named);
      const fingerprint = await fingerprintOf(named, settings, { roots, signal });
      const analysis = (): Promise<Check> =>
        this.analyses.get(JSON.stringify([paths, baseline]), fingerprint, () =>
          checkPaths(paths, { settings, baseline, signal, roots, keep: 'problems', profiles: true }),
        );
      return await this.answers.get(JSON.stringify([tool, question]), fingerprint, () =>
        TOOLS[tool](input, { settings, signal, roots, analysis }),
      );
    } catch (error) {
      if (error instanceof QueryMistake)
        return failure(`The query is wrong at column ${error.span.start + 1}.`, error.message);
      if (error instanceof ConfigMistake) return failure("The project's configuration has a mistake.", ...error.texts);
      if (error instanceof UnreadableFile) return failure('A file cannot be read.', printable(error.message));
      throw error;
    }
  }
}

const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null };

/** It changes with the settings, and when a file under the paths comes, goes or is written to. */
async function fingerprintOf(paths: readonly string[], settings: Settings, options: ListOptions): Promise<string> {
  const hash = createHash('sha256').update(inspect(settings, WHOLE));
  for (const { path, files, gaps, empty } of await listPaths(paths, options)) {
    hash.update(JSON.stringify([path, gaps, empty]));
    for (const { file } of files) {
      const stats = statsOf(file);
      hash.update(JSON.stringify([file, stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs]));
    }
  }
  return hash.digest('hex');
}

/** The values that were used last, up to a size in bytes as V8 serialises them. A larger value is not kept. */
export class Cache<Value> {
  /** The least recently used first. */
  private readonly entries = new Map<string, { value: Value; fingerprint: string; bytes: number }>();

  constructor(private readonly mostBytes: number) {}

  async get(key: string, fingerprint: string, compute: () => Promise<Value>): Promise<Value> {
    let entry = this.entries.get(key);
    this.entries.delete(key);
    if (entry?.fingerprint !== fingerprint) {
      const value = await compute();
      entry = { value, fingerprint, bytes: key.length + serialize(value).length };
    }
    if (entry.bytes <= this.mostBytes) this.entries.set(key, entry);
    let bytes = 0;
    for (const [other, kept] of [...this.entries].reverse()) {
      bytes += kept.bytes;
      if (bytes > this.mostBytes) this.entries.delete(other);
    }
    return entry.value;
  }
}

/** Answers a client on standard input and output until it leaves. Only now is the SDK loaded. */
export async function serveMcp(roots: readonly string[], config: ConfigOptions = {}): Promise<void> {
  const tools = new Tools(roots, config);
  const { serve } = await import('./server');
  serve(tools);
}
