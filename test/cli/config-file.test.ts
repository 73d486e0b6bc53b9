import { expect, it } from 'vitest';
import { klog } from '../domains/lines';
import { infralog } from './infralog';

const checkWith = (config) =>
  infralog('check a.log --config c.json', { 'a.log': [klog('disk on fire', { level: 'E' })], 'c.json': config });

it.each([
  ['comments and trailing commas', '{\n  // known\n  "version": 1,\n  "severities": { "log.error": "warning", },\n}'],
  ['UTF-16', Buffer.from('\ufeff{"$schema":"x","version":1,"severities":{"log.error":"warning"}}', 'utf16le')],
])('lets a file with %s decide the exit code', (_, config) => {
  expect(checkWith(config)).toMatchObject({ status: 0, stdout: expect.stringContaining('warning  disk on fire') });
});

it.each([
  [{ mutedMessages: [{ code: 'log.error', message: 'disk on fire' }] }, 0, 'The configuration mutes 1 problem.'],
  [{ severities: { 'log.error': 'off' } }, 0, 'The configuration mutes 1 problem.'],
  [{ mutedMessages: [{ code: 'log.error', message: 'out of ink' }] }, 1, 'Read 1 line.'],
])('with %j, exits %i and ends in "%s"', (settings, status, lastLine) => {
  const result = checkWith(JSON.stringify({ version: 1, ...settings }));
  expect([result.status, result.stdout.split('\n').at(-2)]).toEqual([status, lastLine]);
});

it.each([
  ['', 'c.json:1:1: not JSON: value expected'],
  ['{\n  "version": 1\n  "patterns": []\n}', 'c.json:3:3: not JSON: comma expected'],
  ['[]', 'c.json:1:1: expected an object'],
  ['{}', 'c.json:1:1: expected "version": 1'],
  ['{ "version": 2 }', 'c.json:1:3: version: this release reads version 1'],
  ['{ "version": 1,\r\n  "pattern": [] }', 'c.json:2:3: pattern: unknown key; expected version, severities, patterns'],
  [
    '{ "version": 1, "severities": {\n  "log.eror": "off" } }',
    'c.json:2:3: severities.log.eror: no problem has this code',
  ],
  [
    '{ "version": 1, "patterns": [\n  { "pattern": "a" },\n  { "pattern": "(" } ] }',
    'c.json:3:5: patterns.1.pattern: not an RE2',
  ],
])('refuses %j with the place of the mistake', (config, message) => {
  expect(checkWith(config)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(`infralog: ${message}`) });
});
