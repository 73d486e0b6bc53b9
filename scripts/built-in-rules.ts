// The work on the built-in rules that the build does once, so that no start has to.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import standaloneCode from 'ajv/dist/standalone';
import type { OnLoadResult, Plugin } from 'esbuild';
import { ROOT } from './root';

const FOLDER = 'server/src/domains';
/** Only tests, the docs and maintainers read these. */
const LEFT_OUT = ['examples', 'counterexamples', 'upstream'];

/** V8 reads JSON faster than the same data as source. */
const parsed = (json: string): string => `JSON.parse(${JSON.stringify(json)})`;

async function readRuleFiles(): Promise<OnLoadResult> {
  const { readRuleFile } = await import('../server/src/analysis/read-rule-file');
  const read = readdirSync(path.join(ROOT, FOLDER), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => name.replaceAll(path.sep, '/'))
    .sort()
    .map((name) => ({ name, ...readRuleFile(readFileSync(path.join(ROOT, FOLDER, name), 'utf8'), 'built-in') }));
  const files = Object.fromEntries(read.map(({ name, file }) => [name, file]));
  return {
    contents: `export const BUILT_IN_FILES = ${parsed(JSON.stringify(files, (key, value) => (LEFT_OUT.includes(key) ? undefined : value)))};`,
    errors: read.flatMap(({ name, mistakes }) =>
      mistakes.map(({ line, column, message }) => ({
        text: message,
        location: { file: `${FOLDER}/${name}`, line: line + 1, column },
      })),
    ),
  };
}

let ruleFiles: Promise<OnLoadResult> | undefined;

const RULES_READ: Plugin = {
  name: 'rules-read',
  setup: ({ onLoad }) => onLoad({ filter: /built-in-files\.ts$/ }, () => (ruleFiles ??= readRuleFiles())),
};

const CUES_DERIVED: Plugin = {
  name: 'cues-derived',
  setup: ({ onLoad }) =>
    onLoad({ filter: /derived-cues\.ts$/ }, async () => {
      const [{ engineOf }, { DOMAINS }, { DERIVED_CUES }] = await Promise.all([
        import('../server/src/analysis/engine'),
        import('../server/src/domains/registry'),
        import('../server/src/problems/derived-cues'),
      ]);
      engineOf(DOMAINS);
      return { contents: `export const DERIVED_CUES = new Map(${parsed(JSON.stringify([...DERIVED_CUES]))});` };
    }),
};

const SCHEMA_COMPILED: Plugin = {
  name: 'schema-compiled',
  setup: ({ onLoad }) =>
    onLoad({ filter: /rule-schema\.ts$/ }, async () => {
      const { ajv, isRuleFile } = await import('../server/src/analysis/rule-schema');
      const code = standaloneCode(ajv, isRuleFile);
      return { contents: `const module = {};${code};export const isRuleFile = module.exports;` };
    }),
};

export const RULES_PREPARED: readonly Plugin[] = [RULES_READ, CUES_DERIVED, SCHEMA_COMPILED];
