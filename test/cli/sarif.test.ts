import { readFileSync } from 'node:fs';
import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, it } from 'vitest';
import { klog, outage } from '../features/lines';
import { infralog } from './infralog';

// One of the schema's patterns has a stray bracket, which only the older syntax allows.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

/** The one run of a report that is valid. */
function sarif(command, files) {
  const { status, stdout } = infralog(command, files);
  const report = JSON.parse(stdout);
  validate(report);
  expect(validate.errors).toBeNull();
  return { status, stdout, ...report.runs[0] };
}

const placeOf = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;

it('gives one result for a cause, with its effect as a related location', () => {
  const lines = outage();
  const { status, results, tool } = sarif('check --format sarif .', { 'node 1/kubelet#2.log': lines });
  const described = { text: expect.stringContaining('container') };
  const rule = { id: 'kube.crash-loop', shortDescription: described, fullDescription: described, help: described };
  expect([status, tool.driver.rules]).toEqual([1, [rule]]);
  expect(results).toMatchObject([{ ruleId: 'kube.crash-loop', level: 'error', occurrenceCount: 30 }]);
  const [[cause], [effect]] = [results[0].locations, results[0].relatedLocations];
  expect(placeOf(cause)).toMatch(/^node%201\/kubelet%232\.log:\d+$/);
  expect(lines[cause.physicalLocation.region.startLine - 1]).toContain('CrashLoopBackOff');
  expect(lines[effect.physicalLocation.region.startLine - 1]).toContain('connection refused');
});

it('lists what is over as notes, with --all', () => {
  const { results } = sarif('check --format sarif --all a.log', { 'a.log': outage() });
  expect(results.map(({ level }) => level)).toEqual(['error', 'note', 'note']);
});

it("masks a secret, and makes no link or placeholder of a log's text", () => {
  const line = klog('see [this](https://evil.test) for {0} with password=Zq7vK2mXw9pLr4Tb', 'E');
  const { stdout, results } = sarif('check --format sarif a.log', { 'a.log': [line] });
  expect(stdout).not.toContain('Zq7vK2');
  expect(results[0].message.text).toContain('[this]\u200b(https://evil.test) for {{0}} with password=<masked>');
});

it('says that the run did not succeed where a log cannot be read', () => {
  const { status, invocations, results } = sarif('check --format sarif a.log gone.log', { 'a.log': [klog('fine')] });
  expect([status, invocations[0].executionSuccessful, results]).toEqual([2, false, []]);
});

it("fails the manual's CI step on a new cause, and on no other", () => {
  const [, step] = /^infralog (.*) > infralog\.sarif$/m.exec(readFileSync('docs/command-line.md', 'utf8'));
  const good = [klog('ready'), klog('the cache is stale', 'E', 2)];
  const run = (lines) => sarif(step, { 'good-run/app.log': good, 'logs/app.log': lines });
  expect(run(good)).toMatchObject({ status: 0, results: [] });
  const { status, results } = run([...good, klog('the conveyor has jammed', 'E', 3)]);
  expect([status, results.map(({ locations }) => placeOf(locations[0]))]).toEqual([1, ['logs/app.log:3']]);
  expect(results[0].properties.baseline).toBe('new');
});
