import type { Domain } from '../domains/domain';
import { DOMAINS } from '../domains/registry';
import { type Example, isFailure, type RuleFile, type RuleSpec, rulesOf } from '../problems/rule-files/spec';
import { DEFAULT_SETTINGS, type Settings } from '../problems/settings';
import { userRulesOf } from '../problems/user-rules';
import { engineOf } from './engine';
import type { Log } from './log';
import { logOf } from './log-of';

export interface ExampleResult {
  readonly log: string;
  /** What is wrong; null where it passes. */
  readonly fault: string | null;
}

/** An example is too short to show whose log it is. */
const TAKING_ANY_LOG: readonly Domain[] = [...DOMAINS, { name: 'examples', signs: { proves: () => true } }];

export function logOfExample(example: Example): string {
  return typeof example === 'string' ? example : example.log;
}

export function analyseExample(text: string, settings?: Settings): Log {
  return logOf(text, settings, TAKING_ANY_LOG);
}

/** The entries that the log's messages are known by. */
function knownIn(log: Log, { ruleFiles }: Settings): RuleSpec[] {
  const { knowledge } = engineOf(TAKING_ANY_LOG);
  const user = userRulesOf(knowledge, ruleFiles);
  return Array.from(log.records(0, log.analysis.lineCount - 1)).flatMap((record) => {
    if (user) return user.lookUp(user.readingsOf(record), user.cuedBy(record)).map(({ known }) => known.spec);
    const statement = knowledge.wordsOf(record);
    statement.program = knowledge.programOf(record.source);
    return knowledge.lookUp(statement).map(({ spec }) => spec);
  });
}

function faultOf(spec: RuleSpec, example: Example, shouldMatch: boolean, settings: Settings): string | null {
  const log = analyseExample(logOfExample(example), settings);
  if (!spec.code || !isFailure(spec)) {
    const known = knownIn(log, settings);
    if (known.includes(spec) === shouldMatch) return null;
    if (!shouldMatch) return 'the rule matches it';
    return known[0] ? `an earlier rule takes it: ${known[0].match ?? known[0].regex}` : 'the rule does not match it';
  }
  const { problems } = log.analysis;
  const titles = problems.filter(({ code }) => code === spec.code).map(({ headline }) => headline);
  if (!shouldMatch) return titles.length > 0 ? 'the rule matches it' : null;
  if (titles.length === 0)
    return `it gives ${problems.map(({ code }) => code).join(', ') || 'no problem'}, not ${spec.code}`;
  return typeof example === 'string' || titles.includes(example.title) ? null : `its title is "${titles[0]}"`;
}

/** Runs the examples and counterexamples of one rule, which is built in or among the settings. */
export function runExamples(spec: RuleSpec, settings: Settings = DEFAULT_SETTINGS): ExampleResult[] {
  const { examples = [], counterexamples = [] } = spec;
  return [
    ...examples.map((example) => ({ log: logOfExample(example), fault: faultOf(spec, example, true, settings) })),
    ...counterexamples.map((log) => ({ log, fault: faultOf(spec, log, false, settings) })),
  ];
}

/** The results for each rule of a user's file, in the file's order. */
export function runExamplesOfFile(file: RuleFile): ExampleResult[][] {
  const rules = rulesOf(file);
  const settings: Settings = { ...DEFAULT_SETTINGS, ruleFiles: [{ version: 1, rules }] };
  return rules.map((spec) => runExamples(spec, settings));
}
