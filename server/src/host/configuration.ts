// A team's rule files and settings, read from disk in the same way for every front end.

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { type ReadRuleFile, type RuleFileMistake, readRuleFile } from '../analysis/read-rule-file';
import { readConfigFile } from '../analysis/read-settings';
import { decode, SNIFFED_BYTES, sniffEncoding } from '../core/text/encoding';
import { DEFAULT_SETTINGS, type Settings } from '../problems/settings';
import type { ConfigOptions } from '../protocol/library';
import { PROJECT_FOLDER } from '../protocol/schemes';

import { reasonOf } from './unreadable-file';

const CONFIG_FILE = 'config.json';
/** Editors keep their locks and backups under names that start with a dot. */
const RULE_FILE = /^[^.].*\.ya?ml$/;
const MOST_BYTES = 2 ** 20;

export interface ConfigurationSources {
  /** Rule files, and folders to read as a project's. Of two rules that fit, the earlier counts. */
  readonly rules: readonly string[];
  /** Its severities win over those of the folders. */
  readonly config?: string | undefined;
}

export interface FileMistake {
  readonly path: string;
  /** Undefined where the file could not be read. */
  readonly place: Omit<RuleFileMistake, 'message'> | undefined;
  readonly message: string;
}

export interface Configuration {
  /** Without the rule files that have a mistake, and without the wrong entries of a configuration file. */
  readonly settings: Settings;
  /** Every file that was read, whatever its mistakes. */
  readonly files: readonly string[];
  readonly ruleFiles: readonly (ReadRuleFile & { readonly path: string })[];
  readonly mistakes: readonly FileMistake[];
}

function mistakeText({ path, place, message }: FileMistake): string {
  return place ? `${path}:${place.line + 1}:${place.column + 1}: ${message}` : `cannot read ${path}: ${message}`;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The project folder that lies directly in a folder, if there is one. */
export function projectFolderIn(parent: string): string | undefined {
  const folder = join(parent, PROJECT_FOLDER);
  return isFolder(folder) ? folder : undefined;
}

/** Such a folder may have come with the logs, and its rules could mute what they show. */
export function isAmongLogs(folder: string, logs: readonly string[]): boolean {
  const parent = join(realpathSync(dirname(folder)), sep);
  return logs.filter(isFolder).some((log) => parent.startsWith(join(realpathSync(log), sep)));
}

/** The nearest project folder from `start` upwards that is not among the logs, and those before it that are. */
function findProjectFolder(start: string, logs: readonly string[]): { folder?: string; ignored: string[] } {
  const ignored: string[] = [];
  for (let parent = resolve(start); ; parent = dirname(parent)) {
    const folder = projectFolderIn(parent);
    if (folder && !isAmongLogs(folder, logs)) return { folder, ignored };
    if (folder) ignored.push(folder);
    if (parent === dirname(parent)) return { ignored };
  }
}

function readText(path: string): string {
  const bytes = readFileSync(path);
  if (bytes.length > MOST_BYTES) throw new Error('a configuration file may have 1 MB at most');
  const { encoding, markBytes } = sniffEncoding(bytes.subarray(0, SNIFFED_BYTES));
  return decode(bytes.subarray(markBytes), encoding);
}

/** A repository can hold a link to a device, whose reading never ends. Only what the user names may be a pipe. */
function filesIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => name === CONFIG_FILE || RULE_FILE.test(name));
  const paths = names.sort().map((name) => join(folder, name));
  return paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile() !== false);
}

/** Never throws for a file: what is wrong with one is among the mistakes. */
export function loadConfiguration({ rules, config }: ConfigurationSources): Configuration {
  const mistakes: FileMistake[] = [];
  const files = new Map<string, string>();
  const unlessRefused = <T>(path: string, read: (path: string) => T): T | undefined => {
    try {
      return read(path);
    } catch (error) {
      mistakes.push({ path, place: undefined, message: reasonOf(error) });
      return undefined;
    }
  };
  /** A file that is both named and found is read once. */
  const load = <T extends { mistakes: readonly RuleFileMistake[] }>(path: string, parse: (text: string) => T): T[] => {
    const text = files.has(resolve(path)) ? undefined : unlessRefused(path, readText);
    if (text === undefined) return [];
    files.set(resolve(path), path);
    const parsed = parse(text);
    mistakes.push(...parsed.mistakes.map(({ message, ...place }) => ({ path, place, message })));
    return [parsed];
  };

  const paths = rules.flatMap((path) => (isFolder(path) ? (unlessRefused(path, filesIn) ?? []) : path));
  const isConfig = (path: string): boolean => path.endsWith(sep + CONFIG_FILE) && !rules.includes(path);
  const ruleFiles = paths
    .filter((path) => !isConfig(path))
    .flatMap((path) => load(path, (text) => ({ path, ...readRuleFile(text) })));
  let settings: Settings = { ...DEFAULT_SETTINGS, ruleFiles: ruleFiles.map(({ file }) => file) };
  for (const path of [...paths.filter(isConfig).reverse(), ...(config === undefined ? [] : [config])])
    settings = load(path, (text) => readConfigFile(text, settings))[0]?.settings ?? settings;
  return { settings, files: [...files.values()], ruleFiles, mistakes };
}

/** What follows the first few is often their echo. */
const MOST_MISTAKES = 10;

/** Each of its texts names the file, the line and column, and the mistake. */
export class ConfigMistake extends Error {
  constructor(readonly texts: readonly string[]) {
    super(texts.join('\n'));
  }
}

/** A check stops at any mistake, since a rule that is left out could turn a failure into a pass. */
export function withoutMistakes(configuration: Configuration): Configuration {
  const { mistakes } = configuration;
  if (mistakes.length > 0) throw new ConfigMistake(mistakes.slice(0, MOST_MISTAKES).map(mistakeText));
  return configuration;
}

/** What the options name, over the project's folder. `onIgnored` hears of such a folder among the logs. */
export function configurationFor(
  { config, rules = [], project = true }: ConfigOptions,
  logs: readonly string[],
  onIgnored?: (path: string) => void,
): Configuration {
  const { folder, ignored = [] } = project ? findProjectFolder('.', logs) : { folder: undefined };
  for (const path of ignored.map((own) => relative('.', own)))
    if (!rules.some((named) => relative(named, path) === '')) onIgnored?.(path);
  return withoutMistakes(loadConfiguration({ config, rules: folder ? [...rules, relative('.', folder)] : rules }));
}
