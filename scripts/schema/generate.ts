// npm run schema [-- BINARY…]
// Writes the protobuf schema from the struct tags in Go binaries; where they differ, the earlier binary wins.
// Without arguments it installs the binaries below from conda-forge into .cache/, which needs micromamba and Linux.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readApiTypes } from './api-types';
import { Elf } from './elf';
import { GoTypes } from './go-types';

const SOURCES = [
  { release: 'kubernetes-server=1.34.3', binary: 'kube-apiserver' },
  { release: 'openshift-cli=4.20.2', binary: 'oc' },
  { release: 'kubernetes-server=1.17.5', binary: 'kube-apiserver' },
];
const OUTPUT = new URL('../../server/src/bodies/protobuf/schema.generated.json', import.meta.url);

function install({ release, binary }: { release: string; binary: string }): string {
  const prefix = fileURLToPath(new URL(`../../.cache/schema/${release.replace('=', '-')}`, import.meta.url));
  const path = `${prefix}/bin/${binary}`;
  if (existsSync(path)) return path;
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', release];
  const { status } = spawnSync('micromamba', args, { stdio: 'inherit' });
  if (status !== 0) throw new Error(`micromamba could not install ${release}. Install it, or name the binaries.`);
  return path;
}

/** Adds the fields that newer releases dropped, as optional ones. */
function mergeFields(newer: readonly string[], older: readonly string[]): string[] {
  const numbers = new Set(newer.map((field) => field.split(' ')[0]));
  const dropped = older.filter((field) => !numbers.has(field.split(' ')[0]));
  return [...newer, ...dropped.map((field) => field.replace(/^(?<start>\d+ [\w$-]+) /, '$<start>? '))];
}

function generate(binaries: readonly string[]): void {
  const table = new Map<string, string[]>();
  for (const binary of binaries) {
    for (const [name, fields] of readApiTypes(new GoTypes(new Elf(binary)))) {
      const newer = table.get(name);
      table.set(name, newer ? mergeFields(newer, fields) : fields);
    }
  }
  const entries = [...table.keys()].sort().map((name) => [name, table.get(name)?.join(',')]);
  writeFileSync(OUTPUT, `${JSON.stringify(Object.fromEntries(entries), null, 1)}\n`);
  console.log(`Wrote ${entries.length} types to ${fileURLToPath(OUTPUT)}`);
}

try {
  generate(process.argv.length > 2 ? process.argv.slice(2) : SOURCES.map(install));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
