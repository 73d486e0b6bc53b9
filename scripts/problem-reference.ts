// What is generated from the rules: the end of docs/problems.md, and the codes in the configuration's schema.
import { applyEdits, modify } from 'jsonc-parser';
import { analyseExample, logOfExample } from '../server/src/analysis/rule-examples';
import type { Rule } from '../server/src/problems/rule';

const MARKER = '<!-- `npm run docs` writes all that follows from the rules. -->';

function byCode(rules: readonly Rule[]): Rule[] {
  return rules.toSorted((a, b) => (a.code < b.code ? -1 : 1));
}

function exampleHeadlineOf({ code, matches, specs = [] }: Rule): string {
  if (matches[0]) return matches[0][1];
  const log = logOfExample(specs.flatMap(({ examples = [] }) => examples)[0] ?? '').trimEnd();
  const problem = analyseExample(log).analysis.problems.find((found) => found.code === code);
  if (!problem) throw new Error(`The rule ${code} has no example that gives it.`);
  return problem.headline;
}

/** A rule's advice is left out, since the product prints it with every problem. */
function itemOf(rule: Rule): string {
  return `- \`${rule.code}\`: ${exampleHeadlineOf(rule).replace(/[*<\\]/g, '\\$&')}`;
}

/** One section for each prefix, such as `kube`. */
function sectionsOf(rules: readonly Rule[]): string[] {
  const prefixOf = ({ code }: Rule): string | undefined => code.split('.')[0];
  return [...new Set(rules.map(prefixOf))].map((prefix) => {
    const items = rules.filter((rule) => prefixOf(rule) === prefix).map(itemOf);
    return `### ${prefix}\n\n${items.join('\n')}\n`;
  });
}

/** The part above the marker is kept. */
export function pageWith(page: string, rules: readonly Rule[]): string {
  if (!page.includes(MARKER)) throw new Error(`The page lacks the line ${MARKER}`);
  return `${page.slice(0, page.indexOf(MARKER))}${MARKER}\n\n${sectionsOf(byCode(rules)).join('\n')}`;
}

/** Only the codes under `severities` are replaced. */
export function schemaWith(schema: string, rules: readonly Rule[]): string {
  const codes = byCode(rules).map(({ code }) => [code, { $ref: '#/definitions/severityOrOff' }]);
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  const place = ['properties', 'severities', 'properties'];
  return applyEdits(schema, modify(schema, place, Object.fromEntries(codes), { formattingOptions }));
}
