import type { ErrorObject } from 'ajv';
import type { RuleFile } from '../problems/rule-files/spec';
import type { Mistake } from './read-settings';
import { type Author, mistakesOfLink, mistakesOfRule } from './rule-mistakes';
import { isRuleFile } from './rule-schema';

/** Lines and columns count from 0. */
export interface RuleFileMistake {
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

export interface ReadRuleFile {
  /** Without rules, if it has any mistake. */
  readonly file: RuleFile;
  /** The line on which each rule starts. */
  readonly lines: readonly number[];
  readonly mistakes: readonly RuleFileMistake[];
}

const TYPES: Readonly<Record<string, string>> = {
  string: 'text',
  array: 'a list',
  object: 'keys with values',
  boolean: 'true or false',
};

function mistakeOf({ keyword, instancePath, params, message = '', parentSchema, data }: ErrorObject): Mistake[] {
  const path = instancePath.split('/').slice(1);
  const of = (cause: string): Mistake[] => [{ path, message: cause }];
  switch (keyword) {
    // These only sum up other errors.
    case 'if':
    case 'propertyNames':
      return [];
    case 'additionalProperties': {
      const keys = Object.keys(parentSchema?.properties ?? {}).join(', ');
      return [{ path: [...path, params.additionalProperty], message: `unknown key; expected ${keys}` }];
    }
    case 'required':
      return of(`"${params.missingProperty}" is missing`);
    case 'enum':
      return of(`expected one of ${params.allowedValues.join(', ')}`);
    case 'const':
      return of(`expected ${params.allowedValue}`);
    case 'pattern':
      return of(parentSchema?.patternErrorMessage ?? message);
    case 'type': {
      const types: string[] = [params.type].flat();
      const isUnquoted = types.includes('string') && typeof data === 'object' && data !== null && !Array.isArray(data);
      const hint = isUnquoted ? '; put quotes around text that starts with { or holds ": "' : '';
      return of(`expected ${types.map((type) => TYPES[type] ?? type).join(' or ')}${hint}`);
    }
    default:
      return of(message);
  }
}

/** The text of a rule file as plain data, or each of its mistakes with its place. */
export function readRuleFile(text: string, author: Author = 'user'): ReadRuleFile {
  // Loaded on first use, since most runs read no rule file.
  const { parseDocument, LineCounter, isMap, isNode, isScalar }: typeof import('yaml') = require('yaml');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'silent' });
  const at = (offset: number, message: string): RuleFileMistake => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: line - 1, column: col - 1, message };
  };
  const offsetOf = (path: Mistake['path']): number => {
    if (path.length === 0) return 0;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : document.getIn(path, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(path.slice(0, -1));
  };
  const placed = ({ path, message }: Mistake): RuleFileMistake => {
    const key = path.findLast((step) => Number.isNaN(Number(step)));
    return at(offsetOf(path), key === undefined || key === 'rules' || key === 'links' ? message : `${key}: ${message}`);
  };
  const refused = (mistakes: RuleFileMistake[]): ReadRuleFile => ({ file: { version: 1 }, lines: [], mistakes });

  // What follows a first error of syntax is mostly its echo.
  const [error] = document.errors;
  if (error) return refused([at(error.pos[0], `not YAML: ${error.message}`)]);
  let file: unknown;
  try {
    file = document.toJS();
  } catch (thrown) {
    // An alias that has no anchor, or that multiplies beyond reason
    return refused([at(0, `not YAML: ${thrown instanceof Error ? thrown.message : thrown}`)]);
  }
  if (!isRuleFile(file)) return refused((isRuleFile.errors ?? []).flatMap(mistakeOf).map(placed));
  if (file.reasons && author === 'user')
    return refused([placed({ path: ['reasons'], message: 'only built-in files list reasons; write a rule instead' })]);
  const { rules = [], links = [] } = file;
  const within = (list: string) => (own: readonly Mistake[], index: number) =>
    own.map(({ path, message }) => placed({ path: [list, index, ...path], message }));
  const mistakes = [
    ...rules.map((rule) => mistakesOfRule(rule, author)).flatMap(within('rules')),
    ...links.map((link) => mistakesOfLink(link, author)).flatMap(within('links')),
  ];
  if (mistakes.length > 0) return refused(mistakes);
  return { file, lines: rules.map((_, index) => at(offsetOf(['rules', index]), '').line), mistakes };
}
