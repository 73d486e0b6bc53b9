import { readFileSync } from 'node:fs';
import { Option } from 'commander';
import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Mistake, readSettings } from '../analysis/read-settings';
import { decode, SNIFFED_BYTES, sniffEncoding } from '../core/text/encoding';
import { UnreadableFile } from '../host/unreadable-file';
import type { Settings } from '../problems/settings';

const VERSION = 1;
const KEYS = ['$schema', 'version', 'severities', 'patterns', 'mutedMessages'];
const MOST_BYTES = 2 ** 20;

/** Its message names the file, the line and column, and the mistake. */
export class ConfigMistake extends Error {}

export function configOption(): Option {
  return new Option('--config <file>', 'change or mute codes, and add patterns of your own');
}

function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    if (bytes.length > MOST_BYTES) throw new Error('a configuration file may have 1 MB at most');
    const { encoding, markBytes } = sniffEncoding(bytes.subarray(0, SNIFFED_BYTES));
    return decode(bytes.subarray(markBytes), encoding);
  } catch (error) {
    throw new UnreadableFile(path, error);
  }
}

function mistakesOfShape(value: unknown): Mistake[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return [{ path: [], message: 'expected an object' }];
  if (!('version' in value)) return [{ path: [], message: `expected "version": ${VERSION}` }];
  if (value.version !== VERSION) return [{ path: ['version'], message: `this release reads version ${VERSION}` }];
  const unknown = Object.keys(value).filter((key) => !KEYS.includes(key));
  return unknown.map((key) => ({ path: [key], message: `unknown key; expected ${KEYS.slice(1).join(', ')}` }));
}

/** JSON, with comments and trailing commas allowed as in VS Code's own settings. */
export function readConfig(path: string | undefined): Settings | undefined {
  if (path === undefined) return undefined;
  const text = readText(path);
  const mistakeAt = (offset: number, message: string): ConfigMistake => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return new ConfigMistake(`${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${message}`);
  };
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !root) {
    const words = error
      ? printParseErrorCode(error.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'value expected';
    throw mistakeAt(error?.offset ?? 0, `not JSON: ${words}`);
  }
  const value: unknown = getNodeValue(root);
  const { settings, mistakes } = readSettings(value);
  const [mistake] = [...mistakesOfShape(value), ...mistakes];
  if (!mistake) return settings;
  const node = findNodeAtLocation(root, mistake.path) ?? root;
  const { offset } = node.parent?.type === 'property' ? node.parent : node;
  throw mistakeAt(offset, [mistake.path.join('.'), mistake.message].filter(Boolean).join(': '));
}
