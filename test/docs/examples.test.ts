import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { INFRALOG } from '../cli/infralog';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
const EXAMPLE = /```console\n\$ infralog (?<command>.+)\n(?<shown>[^`]+?)(?<cut>…\n)?```/g;

const examples = PAGES.flatMap((page) =>
  Array.from(readFileSync(page, 'utf8').matchAll(EXAMPLE), ({ groups }) => ({ page, ...groups })),
);

it.each(examples)('$page shows what `infralog $command` prints', ({ command, shown, cut }) => {
  const { stdout } = spawnSync(process.execPath, [INFRALOG, ...command.replaceAll("'", '').split(' ')], {
    encoding: 'utf8',
    env: {},
  });
  expect(cut ? stdout.slice(0, shown.length) : stdout).toBe(shown);
});
