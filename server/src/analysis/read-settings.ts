import { findNodeAtLocation, getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { RULES } from '../domains/registry';
import { SEVERITIES, type Severity } from '../problems/problem';
import { type RuleFile, type RuleSpec, rulesOf } from '../problems/rule-files/spec';
import type { MutedMessage, Settings } from '../problems/settings';
import type { RuleFileMistake } from './read-rule-file';
import { flawOfPattern } from './rule-mistakes';

export interface Mistake {
  readonly path: (string | number)[];
  readonly message: string;
}

const DEFAULT_USER_CODE = 'user.pattern';

const CODE = /^[a-z\d][a-z\d.-]{0,63}$/;
const PATTERN_KEYS = ['pattern', 'code', 'severity', 'message'];
const LONGEST_PATTERN = 1000;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const severityOf = (value: unknown): Severity | undefined => SEVERITIES.find((severity) => severity === value);

function readPattern(value: unknown, path: Mistake['path'], mistakes: Mistake[]): RuleSpec[] {
  const before = mistakes.length;
  const wrong = (message: string, ...key: string[]): number => mistakes.push({ path: [...path, ...key], message });
  if (!isObject(value) || typeof value.pattern !== 'string') {
    wrong('expected an object with a "pattern"');
    return [];
  }
  const { pattern, code = DEFAULT_USER_CODE, severity = 'error', message = '' } = value;
  const flaw =
    pattern.length > LONGEST_PATTERN
      ? `a pattern may have ${LONGEST_PATTERN} characters at most`
      : flawOfPattern(pattern, 'regex', 'user', 'message');
  if (flaw) wrong(flaw, 'pattern');
  if (typeof code !== 'string' || !CODE.test(code))
    wrong('a code is lower-case letters, digits, dots and dashes', 'code');
  if (RULES.some((rule) => rule.code === code)) wrong('this code belongs to a built-in rule', 'code');
  if (!severityOf(severity)) wrong('expected "error", "warning" or "info"', 'severity');
  if (typeof message !== 'string') wrong('expected a string', 'message');
  for (const key of Object.keys(value))
    if (!PATTERN_KEYS.includes(key)) wrong(`unknown key; expected ${PATTERN_KEYS.join(', ')}`, key);
  const known = severityOf(severity);
  if (!known || mistakes.length > before) return [];
  const rule = { code: String(code), regex: pattern, severity: known, help: `It matches your pattern ${pattern}` };
  // A message is plain text, and makes all matches one problem.
  return [message ? { ...rule, title: '{title}', facts: { title: String(message) }, key: pattern } : rule];
}

function readMutedMessages(value: unknown, mistakes: Mistake[]): MutedMessage[] {
  const wrong = (message: string, ...path: Mistake['path']): [] => {
    mistakes.push({ path: ['mutedMessages', ...path], message });
    return [];
  };
  if (!Array.isArray(value)) return wrong('expected a list');
  return value.flatMap((item: unknown, index) => {
    if (!isObject(item) || typeof item.code !== 'string' || typeof item.message !== 'string')
      return wrong('expected an object with a "code" and a "message"', index);
    // The editor wrote the code, so one that is unknown is no typing mistake: its pattern has been deleted.
    return { code: item.code, message: item.message };
  });
}

/** The valid part of what a user wrote, and each mistake with its place. `files` are those of `readRuleFile`. */
export function readSettings(
  value: unknown,
  files: readonly RuleFile[] = [],
): { settings: Settings; mistakes: Mistake[] } {
  const mistakes: Mistake[] = [];
  const given = isObject(value) ? value : {};
  const [listed, mapped] = [given.patterns ?? [], given.severities ?? {}];
  if (!Array.isArray(listed)) mistakes.push({ path: ['patterns'], message: 'expected a list' });
  if (!isObject(mapped)) mistakes.push({ path: ['severities'], message: 'expected an object of problem codes' });
  const patterns = (Array.isArray(listed) ? listed : []).flatMap((item, index) =>
    readPattern(item, ['patterns', index], mistakes),
  );
  const ruleFiles: readonly RuleFile[] = patterns.length > 0 ? [...files, { version: 1, rules: patterns }] : files;
  const codes = [...RULES, ...ruleFiles.flatMap(rulesOf)].map(({ code }) => code);
  const severities: Record<string, Severity | 'off'> = {};
  for (const [code, wanted] of Object.entries(isObject(mapped) ? mapped : {})) {
    const severity = wanted === 'off' ? wanted : severityOf(wanted);
    if (!codes.includes(code)) mistakes.push({ path: ['severities', code], message: 'no problem has this code' });
    else if (severity) severities[code] = severity;
    else mistakes.push({ path: ['severities', code], message: 'expected "error", "warning", "info" or "off"' });
  }
  const mutedMessages = readMutedMessages(given.mutedMessages ?? [], mistakes);
  return { settings: { severities, mutedMessages, ruleFiles }, mistakes };
}

/** The same on top of other settings. Its severities win, and its mutes and patterns are added. */
export function readSettingsOver(base: Settings, value: unknown): { settings: Settings; mistakes: Mistake[] } {
  const { settings, mistakes } = readSettings(value, base.ruleFiles);
  const severities = { ...base.severities, ...settings.severities };
  const mutedMessages = [...base.mutedMessages, ...settings.mutedMessages];
  return { settings: { ...settings, severities, mutedMessages }, mistakes };
}

const VERSION = 1;
const KEYS = ['$schema', 'version', 'severities', 'patterns', 'mutedMessages'];

function mistakesOfShape(value: unknown): Mistake[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return [{ path: [], message: 'expected an object' }];
  if (!('version' in value)) return [{ path: [], message: `expected "version": ${VERSION}` }];
  if (value.version !== VERSION) return [{ path: ['version'], message: `this release reads version ${VERSION}` }];
  const unknown = Object.keys(value).filter((key) => !KEYS.includes(key));
  return unknown.map((key) => ({ path: [key], message: `unknown key; expected ${KEYS.slice(1).join(', ')}` }));
}

/** JSON, with comments and trailing commas allowed as in VS Code's own settings. Its valid part goes over `base`. */
export function readConfigFile(text: string, base: Settings): { settings: Settings; mistakes: RuleFileMistake[] } {
  const at = (offset: number, message: string): RuleFileMistake => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return { line: lines.length - 1, column: lines.at(-1)?.length ?? 0, message };
  };
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !root) {
    const name = error ? printParseErrorCode(error.error) : 'ValueExpected';
    const words = name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
    return { settings: base, mistakes: [at(error?.offset ?? 0, `not JSON: ${words}`)] };
  }
  const placed = ({ path, message }: Mistake): RuleFileMistake => {
    const node = findNodeAtLocation(root, path) ?? root;
    const { offset } = node.parent?.type === 'property' ? node.parent : node;
    return at(offset, [path.join('.'), message].filter(Boolean).join(': '));
  };
  const value: unknown = getNodeValue(root);
  const { settings, mistakes } = readSettingsOver(base, value);
  return { settings, mistakes: [...mistakesOfShape(value), ...mistakes].map(placed) };
}
