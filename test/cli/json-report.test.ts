import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fixture } from '../analysis/fixtures';
import { infralog } from './infralog';

// Programs rely on these fields. One may be added to the golden file, but none changed or taken out.
const GOLDEN = JSON.parse(readFileSync(join(import.meta.dirname, '../fixtures/engine/contract.json'), 'utf8'));
/** Wording is for people, and may improve. */
const withoutWording = (key, value) => (key === 'message' || key === 'explanation' ? typeof value : value);

it.each(['inspect contract.log', 'check contract.log --format json'])('keeps the contract in %s', (command) => {
  const { stdout } = infralog(command, { 'contract.log': fixture('contract') });
  const { incident, ...released } = JSON.parse(stdout, withoutWording);
  expect(released).toEqual(GOLDEN);
  expect(incident !== undefined).toBe(command.startsWith('check'));
});

it('gives a file that is no log empty lists, and says that it was not recognised', () => {
  expect(JSON.parse(infralog('inspect -', {}, { input: 'hello\n' }).stdout).files).toMatchObject([
    { path: '-', lines: 1, recognised: false, problems: [], requests: [], bodies: [], jobs: [], jids: [] },
  ]);
});
