// What can be wrong with a rule that fits the schema.

import { RE2JS } from 're2js';
import { DOMAINS, RULES } from '../domains/registry';
import { SHORTEST_CUE } from '../problems/cues';
import { NAMES } from '../problems/rule-files/compile';
import { COMMON_PLACEHOLDERS, notationOf } from '../problems/rule-files/entry';
import { placeholdersOf } from '../problems/rule-files/fill';
import { type Notation, nativePattern, placeholdersOfPattern, re2Pattern } from '../problems/rule-files/pattern';
import {
  isFailure,
  type LinkSpec,
  listed,
  type ProblemSpec,
  type RuleSpec,
  type TestSpec,
} from '../problems/rule-files/spec';
import type { Mistake } from './read-settings';

export type Author = 'built-in' | 'user';

/** The keys that describe a problem, which only a failure with a code gives. */
const OF_A_PROBLEM = [
  ...['title', 'url', 'command', 'severity', 'final', 'key', 'name', 'secondary', 'facts'],
  ...['blocked', 'counter', 'blocks', 'recoveredBy', 'causes'],
];
const OF_A_FAILURE = ['subject', 'operation', 'needs'];
const WITH_PLACEHOLDERS = [
  'title',
  'url',
  'command',
  'key',
  'name',
  'operation',
  'subject',
  'blocks',
  'succeeds',
] as const;

/** `message`: it must not match all. `news`: it must have a cue too. `value`: it may match anything. */
type Use = 'message' | 'news' | 'value';

export function flawOfPattern(text: string, notation: Notation, author: Author, use: Use): string | undefined {
  const names = placeholdersOfPattern(text, notation);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) return `"${twice}" is there twice`;
  try {
    // A built-in pattern is run by V8, but must be as linear as a user's.
    if (author === 'built-in' && notation === 'regex') RE2JS.compile(text);
    const pattern = (author === 'user' ? re2Pattern : nativePattern)(text, notation);
    if (pattern.exec('') && use !== 'value') return 'this pattern matches every line';
    return use === 'news' && !pattern.cues()
      ? `each alternative needs ${SHORTEST_CUE} plain characters in a row`
      : undefined;
  } catch (error) {
    return `not an RE2 pattern: ${error instanceof Error ? error.message.replace('error parsing regexp: ', '') : error}`;
  }
}

const regexesOf = (tests: readonly (TestSpec | undefined)[]): string[] =>
  tests.flatMap((test) => (typeof test === 'object' && 'regex' in test ? test.regex : []));

function mistakesOfTests(tests: readonly (TestSpec | undefined)[], key: string, author: Author): Mistake[] {
  return regexesOf(tests).flatMap((regex) => {
    const message = flawOfPattern(regex, 'regex', author, 'value');
    return message ? { path: [key], message } : [];
  });
}

function mistakesOfPatterns(spec: RuleSpec, author: Author): Mistake[] {
  // A record below warning level is read only through a cue, and only these kinds matter there.
  const isNews = author === 'built-in' && ['failure', 'success', 'milestone'].includes(spec.kind ?? 'failure');
  const mistakes = (['match', 'regex', 'unless', 'recoveredBy'] as const).flatMap((key) =>
    listed(spec[key]).flatMap((text, index) => {
      const message = flawOfPattern(text, notationOf(spec), author, isNews && key !== 'unless' ? 'news' : 'message');
      return message ? { path: [key, index], message } : [];
    }),
  );
  return [...mistakes, ...mistakesOfTests(Object.values(spec.when ?? {}), 'when', author)];
}

function mistakesOfPlaceholders(spec: RuleSpec): Mistake[] {
  const { when = {}, fields = {} } = spec;
  const captured = [
    ...listed(spec.match ?? spec.regex).flatMap((text) => placeholdersOfPattern(text, notationOf(spec))),
    ...regexesOf(Object.values(when)).flatMap((regex) => placeholdersOfPattern(regex, 'regex')),
    ...Object.keys(fields),
    ...(spec.name ? [NAMES] : []),
  ];
  const given = [COMMON_PLACEHOLDERS, ...DOMAINS.map(({ placeholders = {} }) => placeholders)].flatMap(Object.keys);
  const used = [
    ...WITH_PLACEHOLDERS.flatMap((key) =>
      placeholdersOf(JSON.stringify(spec[key] ?? '')).map((name) => ({ key, name })),
    ),
    ...Object.keys(when).map((name) => ({ key: 'when', name })),
  ];
  const hint = captured.length > 0 ? `; it has ${[...new Set(captured)].map((name) => `{${name}}`).join(', ')}` : '';
  return used
    .filter(({ name }) => !captured.includes(name) && !given.includes(name))
    .map(({ key, name }) => ({ path: [key], message: `the pattern has no {${name}}${hint}` }));
}

/** Paths are from the link. */
export function mistakesOfLink(link: LinkSpec, author: Author): Mistake[] {
  const testsOf = ({ subject, name, reason, facts = {}, unless }: ProblemSpec): (TestSpec | undefined)[] => [
    ...[subject, name, reason, ...Object.values(facts)],
    ...listed(unless).flatMap(testsOf),
  ];
  return (['cause', 'effect'] as const).flatMap((side) => [
    ...(listed(link[side]).every(({ code, reason }) => code ?? reason)
      ? []
      : [{ path: [side], message: '"code" is missing' }]),
    ...mistakesOfTests(listed(link[side]).flatMap(testsOf), side, author),
  ]);
}

/** Paths are from the rule. */
export function mistakesOfRule(spec: RuleSpec, author: Author): Mistake[] {
  const mistakes: Mistake[] = [];
  const wrong = (message: string, ...path: string[]): number => mistakes.push({ path, message });
  const { code, kind } = spec;
  if (spec.match === undefined && spec.regex === undefined) wrong('"match" or "regex" is missing');
  if (spec.match !== undefined && spec.regex !== undefined) wrong('a rule has "match" or "regex", not both', 'regex');
  if (code === undefined && (kind === undefined || (author === 'user' && kind === 'failure')))
    wrong('"code" is missing');
  else {
    const misplaced = isFailure(spec) ? (code ? [] : OF_A_PROBLEM) : [...OF_A_PROBLEM, ...OF_A_FAILURE];
    for (const key of misplaced) if (key in spec) wrong('only a failure with a code has this', key);
  }
  if (author === 'user' && RULES.some((rule) => rule.code === code))
    wrong('this code belongs to a built-in rule', 'code');
  if (spec.operation && !spec.subject) wrong('"subject" is missing');
  for (const [key, own] of [
    ['milestone', 'milestone'],
    ['succeeds', 'success'],
  ] as const) {
    if (key in spec && kind !== own) wrong(`only the kind ${own} has this`, key);
  }
  if (kind === 'milestone' && !spec.milestone) wrong('"milestone" is missing');
  return [...mistakes, ...mistakesOfPatterns(spec, author), ...mistakesOfPlaceholders(spec)];
}
