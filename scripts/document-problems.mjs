// Brings docs/problems.md and schemas/settings.schema.json up to date with the rules.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { importTypeScript } from './import-typescript.mjs';
import { pageWith, schemaWith } from './problem-reference.mjs';
import { ROOT } from './root.mjs';

const { RULES } = await importTypeScript('server/src/domains/registry.ts');

for (const [name, update] of [
  ['docs/problems.md', pageWith],
  ['schemas/settings.schema.json', schemaWith],
]) {
  const file = path.join(ROOT, name);
  writeFileSync(file, update(readFileSync(file, 'utf8'), RULES));
}
