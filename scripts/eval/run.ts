// npm run eval [-- SET…]: scores the engine on labelled logs. test/corpus/README.md describes the options.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { DOMAINS } from '../../server/src/domains/registry';
import { type Check, checkPaths } from '../../server/src/host/check';
import { type Incident, isAlarm } from '../../server/src/incident/cause';
import { judgeIncident } from '../../server/src/incident/incident';
import { LINK_TESTS } from '../../server/src/incident/link-tests';
import { SIGNALS } from '../../server/src/incident/rank';
import { SEVERITY_TESTS } from '../../server/src/incident/severity';
import { STANDING_TESTS } from '../../server/src/incident/standing';
import { ROOT } from '../root';
import { agentReport } from './agent';
import { type Case, casesOf } from './corpus';
import { type Contest, FITTED, fitReport } from './fit';
import { BASELINE, MEASURES, type Measure, type Result, resultsOf, shows } from './measures';

const CORPUS = path.join(ROOT, 'test', 'corpus');
const SWITCHES = [...STANDING_TESTS, ...SEVERITY_TESTS]
  .map(({ name }) => name)
  .concat(Object.keys(LINK_TESTS), Object.keys(SIGNALS));

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    clones: { type: 'string' },
    only: { type: 'string', default: '' },
    without: { type: 'string', multiple: true, default: [] },
    misses: { type: 'boolean' },
    ablate: { type: 'boolean' },
    'hide-rule': { type: 'boolean' },
    fit: { type: 'boolean' },
  },
});

interface Scored extends Pick<Check, 'logs' | 'incident'> {
  readonly one: Case;
  readonly results: readonly Result[];
}

/** `without` names rules by their codes, and tests, links and signals by their names. */
async function score(one: Case, without: readonly string[]): Promise<Scored> {
  const isKept = ({ code }: { readonly code: string }): boolean => !without.includes(code);
  const hidesRule = DOMAINS.some(({ rules = [] }) => !rules.every(isKept));
  const domains = hidesRule ? DOMAINS.map((domain) => ({ ...domain, rules: domain.rules?.filter(isKept) })) : DOMAINS;
  const { logs, incident: whole } = await checkPaths([one.target], { keep: 'problems', domains });
  const incident = without.length > 0 ? judgeIncident(logs, { domains, without: new Set(without) }) : whole;
  return { one, logs, incident, results: resultsOf(one, incident) };
}

const missesOf = (results: readonly Result[]): Measure[] => [
  ...new Set(results.flatMap(([measure, holds]) => (holds || measure === BASELINE ? [] : measure))),
];

/** Returns whether each measure reaches the share that the set's _bars.json asks of it. */
function printSet(set: string, scored: readonly Scored[]): boolean {
  const barsFile = path.join(set, '_bars.json');
  const bars: Partial<Record<Measure, number>> = existsSync(barsFile) ? JSON.parse(readFileSync(barsFile, 'utf8')) : {};
  for (const { one, incident, results } of options.misses ? scored : []) {
    const misses = missesOf(results).join(', ');
    if (misses) console.log(`  ${one.name} [${misses}] ${incident.state}: ${incident.verdict.slice(0, 140)}`);
  }
  const all = scored.flatMap(({ results }) => results);
  const figures = MEASURES.flatMap((measure) => {
    const own = all.filter(([name]) => name === measure);
    const held = own.filter(([, holds]) => holds).length;
    const isShort = held < (bars[measure] ?? 0) * own.length;
    return own.length > 0 ? { isShort, text: `${measure} ${held}/${own.length}${isShort ? ' SHORT' : ''}` } : [];
  });
  console.log(
    `${path.relative(CORPUS, set).startsWith('..') ? set : path.basename(set)}: ${figures.map(({ text }) => text).join(', ')}`,
  );
  return figures.every(({ isShort }) => !isShort);
}

function printAblation(scored: readonly Scored[]): void {
  for (const name of SWITCHES) {
    const [lost, gained]: [string[], string[]] = [[], []];
    for (const { one, logs } of scored) {
      const missesWithout = (...names: string[]): number =>
        missesOf(resultsOf(one, judgeIncident(logs, { without: new Set([...options.without, ...names]) }))).length;
      const change = missesWithout(name) - missesWithout();
      if (change !== 0) (change > 0 ? lost : gained).push(one.name);
    }
    console.log(
      `without ${name}: ${lost.length} worse (${lost.slice(0, 4).join(' ')}), ${gained.length} better (${gained.slice(0, 4).join(' ')})`,
    );
  }
}

const hasCauseFirst = ({ results }: Scored): boolean =>
  results.some(([name, holds]) => name === 'cause first' && holds);
const firstOf = ({ causes }: Incident): Incident['causes'][number] | undefined => causes.find(isAlarm) ?? causes[0];

/** How the engine does on a failure that it has no rule for. */
async function printHiddenRules(scored: readonly Scored[]): Promise<void> {
  const outcomes: boolean[] = [];
  for (const { one, incident } of scored.filter(hasCauseFirst)) {
    const problem = firstOf(incident)?.problems[0]?.problem;
    if (!problem || problem.role === 'catch-all') continue;
    const hidden = await score(one, [problem.code]);
    outcomes.push(hasCauseFirst(hidden));
    if (options.misses && !hasCauseFirst(hidden))
      console.log(`  ${one.name} without ${problem.code}: ${hidden.incident.verdict.slice(0, 140)}`);
  }
  console.log(
    `With the deciding rule hidden, the cause stays first in ${outcomes.filter(Boolean).length} of ${outcomes.length}.`,
  );
}

function contestOf({ one, incident }: Scored): Contest[] {
  const tierOf = ({ signals }: Incident['causes'][number]): number =>
    signals.reduce((sum, { name, value }) => sum + (FITTED.includes(name) ? 0 : value), 0);
  const top = Math.max(...incident.causes.map(tierOf));
  const rows = incident.causes
    .filter((cause) => tierOf(cause) === top)
    .map((cause) => ({
      values: FITTED.map(
        (name) => (cause.signals.find((signal) => signal.name === name)?.value ?? 0) / (SIGNALS[name]?.weight ?? 1),
      ),
      isCause: shows(one, cause, one.labels.cause ?? []),
    }));
  return new Set(rows.map(({ isCause }) => isCause)).size === 2 ? [{ origin: one.origin, rows }] : [];
}

const unknown = options.without.filter(
  (name) => !SWITCHES.includes(name) && !DOMAINS.some(({ rules = [] }) => rules.some(({ code }) => code === name)),
);
if (unknown.length > 0) throw new Error(`${unknown} is no rule's code, and none of: ${SWITCHES.join(', ')}`);

const ownSets = readdirSync(CORPUS, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);
const everything: Scored[] = [];
for (const name of positionals.length > 0 ? positionals : ownSets) {
  const set = ownSets.includes(name) ? path.join(CORPUS, name) : name;
  const { cases, missing } = casesOf(set, new RegExp(options.only), options.clones);
  const scored: Scored[] = [];
  for (const one of cases) scored.push(await score(one, options.without));
  if (missing > 0) console.log(`${name}: ${missing} cases are left out, for want of their repositories in --clones.`);
  if (scored.length > 0 && !printSet(set, scored)) process.exitCode = 1;
  everything.push(...scored);
}
console.log(agentReport(everything, options.misses === true));
if (options.ablate) printAblation(everything);
if (options['hide-rule']) await printHiddenRules(everything);
if (options.fit) console.log(fitReport(everything.flatMap(contestOf)));
