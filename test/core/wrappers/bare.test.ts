import { expect, it } from 'vitest';
import { syntax, WRAPPERS } from '../../domains/parts';

const { isBare } = syntax;

it.each(['  File "x.py", line 5, in boom', 'set -o allexport', '+port = 8080'])('finds nothing around %j', (text) => {
  expect(isBare(text)).toBe(true);
});

it.each([
  '==> kube-proxy [4c1e9a7b03d2] <==',
  'web01: ---------- ID: nginx Function: pkg.installed Result: False Comment: No such package',
  ...WRAPPERS.flatMap(({ examples }) => examples.map(([wrapped]) => wrapped.split('\n')[0])),
])('leaves %j to the unwrapper', (text) => {
  expect(isBare(text)).toBe(false);
});
