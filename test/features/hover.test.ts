import { expect, test } from 'vitest';
import { hover } from '../../server/src/features/hover/hover';
import {
  at,
  BLOCKED_OUTPUT,
  exchange,
  HEXDUMP,
  JID,
  jobEnd,
  jobStart,
  judged,
  klog,
  OTHER_JID,
  outage,
  published,
  read,
  salt,
  saltLog,
  state,
} from './lines';

function markdown(lines, line, text, { others = [], commandLinks = false } = {}) {
  const own = saltLog('this.log', lines);
  const context = {
    log: read(lines),
    judgement: judged(read(lines)),
    uri: own.uri,
    commandLinks,
    saltLogs: () => [own, ...others],
  };
  return hover(context, at(lines, line, text))?.contents.value;
}
/** Without the backslashes that escape punctuation. */
const shown = (...args) => markdown(...args)?.replace(/\\(.)/g, '$1');

const minion = (error = '') => [...jobStart(11, JID), ...state(11, 'nginx', { error }), jobEnd(11, JID)];

test('a jid gives the function, user, time, outcome and duration', () => {
  const text = shown(minion('No such package'), 6, JID);
  for (const fact of ['state.apply', 'ops', '2026-01-05 10:00:01', 'failed · 4s', 'Failed states: nginx'])
    expect(text).toContain(fact);
});

test("anywhere on a job's first line gives the job, also one without a jid", () => {
  expect(shown(minion(), 0, 'User')).toContain(`job \`${JID}\``);
  expect(shown(BLOCKED_OUTPUT, 0, 'web01')).toContain('2 of 2 states failed');
});

test("a jid in the master's log lists who returned and who failed", () => {
  const others = [saltLog('web01.log', minion()), saltLog('db01.log', minion('No such package'))];
  const text = shown(published(JID, 'web01', 'db01'), 0, JID, { others });
  expect(text).toContain('**Returned:** web01 and db01\n');
  expect(text).toContain('**Failed:** the minion of db01.log\n');
});

test("a master's log alone tells whose function raised an error, and who was too late", () => {
  const lines = [
    ...published(JID, 'web01', 'db01'),
    salt(8, 'Received minion error from [db01]: The minion function caused an exception', { level: 'ERROR' }),
    ...published(OTHER_JID, 'web01', 'db01'),
    salt(9, `jid ${JID} minions {'mail01', 'mail02'} did not return in time`, { logger: 'salt.client' }),
  ];
  expect(shown(lines, 0, JID)).toContain('**Failed:** db01\n\n**No return:** mail01 and mail02');
  expect(shown(lines, 4, OTHER_JID)).not.toMatch(/\*\*(Failed|No return)/);
});

test("a master's events at debug level tell who was targeted and how each return ended", () => {
  const event = (tag, data) =>
    salt(7, `Sending event: tag = salt/job/${JID}/${tag}; data = {${data}}`, { level: 'DEBUG' });
  const lines = [
    ...published(JID, 'web01', 'db01'),
    event('new', `'tgt': '*', 'minions': ['web01', 'db01', 'mail01'], 'missing': []`),
    event('ret/web01', `'success': True, 'return': {'retcode': 3, 'stdout': ''}, 'retcode': 0, 'jid': '${JID}'`),
    event('ret/db01', `'success': True, 'return': {}, 'retcode': 2, 'jid': '${JID}'`),
  ];
  expect(shown(lines, 0, JID)).toContain('**Failed:** db01\n\n**No return:** mail01');
});

test("a minion whose own log never returns the job is named in the master's", () => {
  const others = [saltLog('db01.log', jobStart(11, JID))];
  expect(shown(published(JID, 'web01'), 0, JID, { others })).toContain('**No return:** the minion of db01.log');
});

test('any line of an exchange gives the whole of it', () => {
  const throttle = klog('Throttling request took 1.2s, request: GET:https://10.0.0.1:6443/api');
  const text = shown([throttle, ...exchange('GET', '/api', '200 OK'), ...HEXDUMP], 3, 'Accept');
  for (const fact of ['GET https://10.0.0.1:6443/api', '**200 OK** · 7ms', 'throttled for 1.2s', 'APIVersions'])
    expect(text).toContain(fact);
  expect(text).toMatch(/Request.*Accept: application\/json.*Response.*Content-Length: 61/s);
});

test('a structured exchange gives its timings, and its curl line gives headers but no token', () => {
  const lines = [
    klog('"Request" curlCommand=<'),
    `\tcurl -v -XGET  -H "Accept: */*" -H "Authorization: Bearer abcdef.0123456789abcdef" 'https://10.0.0.1/api'`,
    ' >',
    klog('"Response" verb="GET" url="https://10.0.0.1/api" status="200 OK" headers=<'),
    '\tContent-Length: 61',
    ' > milliseconds=17 dialMilliseconds=5 serverProcessingMilliseconds=3',
  ];
  const text = shown(lines, 4, 'Content');
  expect(text).toContain('dial 5ms · server 3ms');
  expect(text).toContain('Accept: */*\nAuthorization: Bearer <masked>\n');
});

test('a response that could answer either of two requests is marked as a guess', () => {
  const [first, , , response] = exchange('GET', '/a', '200 OK');
  expect(shown([first, exchange('GET', '/b', '')[0], response, response], 2, 'Status')).toContain('guess');
});

test('a problem gives its command, and only our own client gets a link to copy it', () => {
  const waiting = 'back-off 40s restarting failed container=api pod=web-1_shop(0b1c2d3e-0000-4000-8000-00000000abcd)';
  const lines = [
    klog(
      `Error syncing pod 0b1c2d3e-0000-4000-8000-00000000abcd, skipping: failed to "StartContainer" for "api" with CrashLoopBackOff: "${waiting}"`,
      'E',
    ),
  ];
  expect(markdown(lines, 0, '40s')).toContain('kubectl logs -n shop web-1 -c api --previous');
  expect(markdown(lines, 0, '40s')).not.toContain('command:');
  expect(markdown(lines, 0, '40s', { commandLinks: true })).toContain('[Copy command](command:infralog.copyCommand?');
});

test('a blocked state names the one that failed', () => {
  expect(shown(BLOCKED_OUTPUT, 9, 'restart')).toContain('Did not run, because migrate failed.');
});

test('markup in a log makes no link, image or tag', () => {
  const hostile = '[a](command:evil) ![b](https://evil.test/b) <img src=x> `c` [d](command:evil)';
  const lines = [...jobStart(11, JID), ...state(11, hostile, { error: hostile }), jobEnd(11, JID)];
  for (const [line, word] of [
    [0, JID],
    [2, 'Running'],
    [4, 'evil'],
  ]) {
    const shown = markdown(lines, line, word, { commandLinks: true });
    expect(shown).toContain('evil');
    const outsideCode = shown.replace(/\\.|(`+)[^`].*?(?<!`)\1(?!`)/gs, '');
    expect(outsideCode).not.toMatch(/\]\((?!command:infralog\.)|<img/);
  }
});

test('a line that is nothing in particular has no hover', () => {
  const lines = [klog('all is well'), klog('disk is full', 'E')];
  expect(markdown(lines, 0, 'well')).toBeUndefined();
  expect(markdown(lines, 1, 'disk')).toContain('disk is full');
});

test('an effect names its cause and the reason, and an error that stopped says so', () => {
  expect(shown(outage(), 295, 'refused')).toMatch(/Effect of:\*\* .*crash loop.*\n.*API server/);
  expect(shown(outage(), 10, 'boot')).toContain('is over');
});
