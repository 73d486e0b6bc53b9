// The tests that a rule file can make: of a placeholder in a rule's `when`, and of a problem in a link.

import type { Dependency } from '../dependencies';
import type { Digest } from '../digest';
import type { Groups } from '../known-message';
import type { Problem } from '../problem';
import { type PatternCompiler, re2Pattern } from './pattern';
import { type LinkSpec, listed, type OneOrMany, type ProblemSpec, type TestSpec } from './spec';

/** Undefined where the value fails it; otherwise what a pattern has captured, if anything. */
export type Test = (value: unknown) => Groups | undefined;

export function compileTest(spec: TestSpec, compile: PatternCompiler): Test {
  if (typeof spec === 'boolean') return (value) => (Boolean(value) === spec ? {} : undefined);
  if (typeof spec === 'object' && 'regex' in spec) {
    const { exec } = compile(spec.regex, 'regex');
    return (value) => (typeof value === 'string' ? exec(value)?.groups : undefined);
  }
  const allowed = listed(spec);
  return (value) => (allowed.includes(String(value)) ? {} : undefined);
}

/** Whether a problem is like any of these. */
function compileProblems(
  specs: OneOrMany<ProblemSpec> | undefined,
  compile: PatternCompiler,
): (problem: Problem) => boolean {
  const alternatives = listed(specs).map(({ code, subject, name, reason, facts = {}, unless }) => {
    const reading = (spec: TestSpec | undefined, read: (problem: Problem) => unknown) =>
      spec === undefined ? [] : [{ test: compileTest(spec, compile), read }];
    const tests = [
      ...reading(code, (problem) => problem.code),
      ...reading(subject, (problem) => problem.subject?.kind),
      ...reading(name, (problem) => problem.subject?.name),
      ...reading(reason, (problem) => problem.reason?.id),
      ...Object.entries(facts).flatMap(([fact, spec]) => reading(spec, (problem) => problem.facts[fact])),
    ];
    const isExcepted = compileProblems(unless, compile);
    return (problem: Problem) => tests.every(({ test, read }) => test(read(problem))) && !isExcepted(problem);
  });
  return (problem) => alternatives.some((fits) => fits(problem));
}

export function compileLink(link: LinkSpec, compile: PatternCompiler): Dependency {
  const { cause, effect, related = false, confidence, misleading, because } = link;
  const codesOf = (specs: OneOrMany<ProblemSpec>): string[] | undefined =>
    listed(specs).every(({ code }) => code) ? listed(specs).flatMap(({ code }) => listed(code)) : undefined;
  const [isCause, isEffect] = [compileProblems(cause, compile), compileProblems(effect, compile)];
  return {
    causes: codesOf(cause),
    effects: codesOf(effect),
    related,
    when: (first, second) => isCause(first) && isEffect(second),
    confidence,
    misleading,
    because,
  };
}

/** The links of the user's rules, which the digests of all logs that were read with them repeat. */
export function userDependenciesOf(digests: readonly Digest[]): Dependency[] {
  return (digests.find(({ links }) => links)?.links ?? []).map((link) => compileLink(link, re2Pattern));
}
