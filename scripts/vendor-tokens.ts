// npm run vendors: takes the shapes of vendors' tokens from secretlint's rules. The product holds only these patterns,
// since the rules themselves would have to be loaded at every start, and would each read the whole log.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { ROOT } from './root';

const PACKAGE = path.join(ROOT, 'node_modules/@secretlint/secretlint-rule-preset-recommend');
const TABLE = path.join(ROOT, 'server/src/secrets/vendors');
/** These find a secret by its name or its place, as our own finders do. */
const BY_STRUCTURE = /-(?:basicauth|privatekey|database-connection-string|gcp|filter-comments)$/;
const BY_NAME = /=\(|=>|x-oauth-basic/;

/** The rules get only the parts of secretlint's context that they use, which their types do not allow. */
function call(target: unknown, method: string, ...args: readonly object[]): unknown {
  return Reflect.apply(Reflect.get(Object(target), method), target, args);
}

const patterns = new Set<string>();
// A rule does not export its patterns, but hands each to the text that it is given.
const content = {
  matchAll({ source }: RegExp): [] {
    // They are joined into one pattern, where names would clash and Unicode classes would cost ten times as much.
    if (!BY_NAME.test(source)) patterns.add(source.replace(/\(\?<\w+>/g, '(?:').replaceAll('\\p{L}', '[A-Za-z]'));
    return [];
  },
};
const context = { createTranslator: () => () => '', report: () => {}, sharedOptions: {} };
for (const rule of rules.filter(({ meta }) => !BY_STRUCTURE.test(meta.id))) {
  const handlers = call(rule, 'create', context, { enableIDScanRule: true });
  await call(handlers, 'file', { content, filePath: 'log', ext: '.log' });
}
if (patterns.size < 20)
  throw new Error(`secretlint gave only ${patterns.size} patterns. Has it changed how it searches?`);

const { name, version } = JSON.parse(await readFile(path.join(PACKAGE, 'package.json'), 'utf8'));
const licence = await readFile(path.join(PACKAGE, 'LICENSE'), 'utf8');
await writeFile(`${TABLE}.generated.json`, `${JSON.stringify({ patterns: [...patterns] }, null, 2)}\n`);
await writeFile(`${TABLE}.NOTICE.txt`, `The shapes of vendors' tokens are from ${name} ${version}.\n\n${licence}`);
