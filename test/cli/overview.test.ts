import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { EntryStream } from '../../server/src/features/filter/entry';
import { parseQuery } from '../../server/src/features/filter/parse';
import { matches } from '../../server/src/features/filter/query';
import { klog } from '../domains/lines';
import { infralog } from './infralog';

const FILES = { 'a.log': [klog('Synced pod web-1'), klog('Synced pod web-2', { ms: 2000 }), klog('Caches are warm')] };

it('prints the overview as JSON, with lines counted from 1', () => {
  const { status, stdout } = infralog('overview a.log --format json', FILES);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    patterns: [
      { template: 'Synced pod *', count: 2, path: 'a.log', line: 1 },
      { count: 1, line: 3 },
    ],
    requests: [],
  });
});

it('leaves empty sections out of the text, and says how to see the rest of a long one', () => {
  const { stdout } = infralog('overview a.log --limit 1', FILES);
  expect(stdout).toMatch(/ 2 +67% +info .*Synced pod \*\n +and 1 more; --all/);
  expect(stdout).not.toContain('Requests');
  expect(infralog('overview a.log --all', FILES).stdout).toContain('Caches are warm');
});

it('exits 2 without output where nothing is recognised', () => {
  expect(infralog('overview a.txt', { 'a.txt': ['Dear diary'] })).toMatchObject({ status: 2, stdout: '' });
});

it("finds a row's records with its query, and counts by template as the overview does", () => {
  const [{ query }] = JSON.parse(infralog('overview a.log --format json', FILES).stdout).patterns;
  const entries = new EntryStream(() => {});
  const all = [...entries.push(Buffer.from(FILES['a.log'].join('\n'))), ...entries.end()];
  expect(all.filter((entry) => matches(parseQuery(query), entry, new Map())).map(({ line }) => line)).toEqual([0, 1]);
  expect(infralog('filter level:info a.log --count-by template', FILES).stdout).toBe(
    '2  Synced pod *\n1  Caches are warm\n',
  );
});

it('filters an audit log by its nested fields, and counts its requests by call and client', () => {
  const path = fileURLToPath(new URL('../fixtures/overview/drain-audit.log.gz', import.meta.url));
  expect(infralog(`filter status:429 ${path} --count-by call`).stdout).toBe('16  create pods/eviction\n');
  expect(infralog(`filter subresource=eviction ${path} --count-by client`).stdout).toBe('16  admin\n');
});

it('counts only the minions that match, where one JSON document holds them all', () => {
  const returned = (result) => ({ 'cmd_|-migrate_|-migrate_|-run': { result, comment: 'It ran', changes: {} } });
  const fleet = { web01: returned(true), web02: returned(false), web03: returned(true) };
  const files = { 'out.json': JSON.stringify(fleet, null, 4) };
  const counted = (query) => infralog(`filter ${query} out.json --count-by minion`, files).stdout;
  expect(counted('/result.:.false/')).toBe('1  web02\n');
  expect(counted('code:salt.state-failed')).toBe('1  web02\n');
  expect(counted('minion:web03')).toBe('1  web03\n');
});

it("takes a must-gather's date and its firing alerts from files that are no logs", () => {
  const alert = (alertname, state) => ({
    labels: { alertname, severity: 'critical' },
    annotations: { summary: '{{ x }}' },
    state,
  });
  const rules = [{ state: 'firing', alerts: [alert('EtcdNoLeader', 'firing'), alert('NodeClockSkew', 'pending')] }];
  const files = {
    ...FILES,
    timestamp: ['2024-03-05 08:10:11.219978938 +0000 UTC m=+0.811838002'],
    'alerts.json': JSON.stringify({ status: 'success', data: { groups: [{ rules }] } }),
  };
  expect(JSON.parse(infralog('overview . --format json', files).stdout).inventory).toMatchObject({
    taken: '2024-03-05 08:10:11',
    components: [{ kind: 'alert', names: ['EtcdNoLeader'], facts: { severity: 'critical' } }],
  });
  const checked = JSON.parse(infralog('check . --baseline a.log --format json', files).stdout);
  expect(checked.files).toHaveLength(1);
});

describe('a period', () => {
  const fatal = klog('cannot write: no space left on device', { level: 'F', ms: 120_000 });
  const files = { 'a.log': [...FILES['a.log'], fatal, 'a line without a time'] };

  it('limits what the overview counts, with both ends included', () => {
    const { patterns } = JSON.parse(
      infralog('overview a.log --since 08:00:02 --until 08:00 --format json', files).stdout,
    );
    expect(patterns).toMatchObject([{ count: 1, line: 2 }]);
  });

  it('limits what check judges, and its verdict says so', () => {
    expect(infralog('check a.log --since 08:01', files).status).toBe(1);
    expect(infralog('check a.log --until 08:01', files)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('to 08:01'),
    });
    expect(infralog('check a.log --since 09:00', files).status).toBe(2);
  });

  it('exits 2 where it holds no record, or is no time', () => {
    expect(infralog('overview a.log --since 09:00', files).status).toBe(2);
    expect(infralog('overview a.log --since yesterday', files)).toMatchObject({ status: 2, stdout: '' });
  });
});
