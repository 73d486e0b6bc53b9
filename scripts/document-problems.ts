// Brings docs/problems.md and schemas/settings.schema.json up to date with the rules.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { RULES } from '../server/src/domains/registry';
import { pageWith, schemaWith } from './problem-reference';
import { ROOT } from './root';

const UPDATES = { 'docs/problems.md': pageWith, 'schemas/settings.schema.json': schemaWith };

for (const [name, update] of Object.entries(UPDATES)) {
  const file = path.join(ROOT, name);
  writeFileSync(file, update(readFileSync(file, 'utf8'), RULES));
}
