import fc from 'fast-check';
import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { textReport } from '../../server/src/cli/text-report';
import { klog, lines, salt } from '../../server/src/domains/examples';
import { diagnostics } from '../../server/src/features/editor/diagnostics';
import { hover } from '../../server/src/features/hover/hover';
import { judgeAlone } from '../../server/src/features/incident/judgement';
import { summarise } from '../../server/src/features/incident/summary';
import { redact } from '../../server/src/features/redaction/redact';
import { treeChildren } from '../../server/src/features/tree/tree';
import { judgeIncident } from '../../server/src/incident/incident';
import { BLOCK_FORMS, INLINE_FORMS, plant } from './forms';

const options = { numRuns: Number(process.env.FUZZ_RUNS ?? 400), seed: Number(process.env.FUZZ_SEED ?? 1) };

/** In lower case, so that its look alone never gives it away, and in letters that spell nothing else in a log. */
const secrets = fc.stringMatching(/^[qzjvw]{4}[2-9][qzjvw2-9]{7,18}$/).filter((secret) => /[a-z]$/.test(secret));
/** It moves the secret past each place where a text is cut or a line is broken. */
const padding = fc.oneof(fc.nat(40), fc.nat(400)).map((words) => 'and so on '.repeat(words));

const eachLine = (wrap) => (text) => text.split('\n').map(wrap).join('\n');
const cri = (tag, part) => `2024-03-05T08:00:00.1Z stderr ${tag} ${part}`;
const WRAPPERS = [
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  eachLine((line) => `Mar  5 08:00:00 n1 app[87]: ${line}`),
  eachLine((line) => JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: '2024-03-05T08:00:00.1Z' })),
  eachLine((line) => `${cri('P', line.slice(0, line.length / 1.2))}\n${cri('F', line.slice(line.length / 1.2))}`),
  eachLine((line) => `\x1b[0;31m${line}\x1b[0m`),
  eachLine((line) => `> ${line}`),
];
const inString = (text) => JSON.stringify({ rc: 1, stdout: text });
const hardWrapped = (width) => eachLine((line) => line.match(new RegExp(`.{1,${width}}`, 'g'))?.join('\n') ?? '');

const failedState = (name, comment) =>
  lines(
    'web01:',
    '----------',
    '          ID: deploy',
    '    Function: cmd.run',
    `        Name: ${name}`,
    '      Result: False',
    `     Comment: ${comment}`,
    '     Changes:   ',
  );
const FAILURES = [
  (words) => klog('E', `cannot start: ${words}`),
  (words) => klog('F', `cannot start: ${words}`),
  (words) => klog('E', `"Cannot start" err=${JSON.stringify(words)} pod="shop/web-1"`),
  (words) => JSON.stringify({ ts: 1709625600000, caller: 'app/main.go:1', msg: 'Cannot start', err: words }),
  (words) => salt('ERROR', 'salt.minion', `Cannot start: ${words}`),
  (words) => salt('ERROR', 'salt.loaded.int.module.cmdmod', `Command '${words}' failed with return code: 1`),
  (words) => failedState('./deploy', `It gave up on ${words}`),
  (words) => failedState(words, 'It gave up'),
  (words) => lines(klog('I', 'Starting'), `Error: UPGRADE FAILED: ${words}`),
];

/** Six characters of the secret in a row, or eight of its base64. */
function leaksIn(text, secret) {
  const plain = text.replace(/[\\\r\n]/g, '');
  const pieces = (whole, length) => Array.from(whole.slice(length - 1), (_, at) => whole.slice(at, at + length));
  return [...pieces(secret, 6), ...pieces(btoa(secret), 8)].filter((piece) => plain.includes(piece));
}

async function copyOf(log) {
  return [...(await redact(log)).pieces()].join('');
}

function treeOf(log, judgement, path = []) {
  return treeChildren(log, judgement, path).flatMap((node, index) => [
    node.label,
    node.description,
    node.tooltip,
    ...treeOf(log, judgement, [...path, index]),
  ]);
}

async function waysOut(log) {
  const logs = [{ path: 'a.log', digest: log.analysis }];
  const account = { title: 'a.log', logs, incident: judgeIncident(logs) };
  const judgement = judgeAlone(log.analysis, 'file:///a.log', 'a.log');
  const context = { log, judgement, uri: 'file:///a.log', commandLinks: false, saltLogs: () => [], unreadLogs: 0 };
  const { problems } = log.analysis;
  return {
    problems: JSON.stringify(problems.map(({ message, explanation, command }) => [message, explanation, command])),
    diagnostics: JSON.stringify(diagnostics(judgement)),
    report: [...textReport(account, { all: true, explain: true, configFiles: [] })].join(''),
    summary: summarise(account, true),
    hovers: problems
      .map(({ mark }) => hover(context, { line: mark.line, character: mark.start })?.contents.value)
      .join(),
    tree: treeOf(log, judgement).join(),
    copy: await copyOf(log),
  };
}

it('lets a secret in a failure out by no way, whatever its syntax and wrapper, and wherever the text is cut', async () => {
  const property = fc.asyncProperty(
    fc.record({
      secret: secrets,
      form: fc.constantFrom(...INLINE_FORMS),
      failure: fc.constantFrom(...FAILURES),
      wrap: fc.constantFrom(...WRAPPERS),
      before: padding,
      after: padding,
    }),
    async ({ secret, form, failure, wrap, before, after }) => {
      const text = wrap(failure(`${before}${plant(form, secret)} ${after}`.trim()));
      const log = logOf(`${text}\n`);
      expect(log.analysis.problems).not.toEqual([]);
      for (const [way, out] of Object.entries(await waysOut(log))) {
        expect(out, way).toMatch(/[a-z]{4}/);
        expect(leaksIn(out, secret), `${way}: ${out}`).toEqual([]);
      }
    },
  );
  await fc.assert(property, options);
});

it('leaves no secret in a copy, whatever its syntax and wrapper', async () => {
  const inline = fc
    .tuple(fc.constantFrom(...INLINE_FORMS), fc.nat(60))
    .map(([form, shift]) => klog('I', `${'x'.repeat(shift)} ${form}`));
  const property = fc.asyncProperty(
    secrets,
    fc.oneof(inline, fc.constantFrom(...BLOCK_FORMS)),
    fc.oneof(fc.constantFrom(...WRAPPERS, inString), fc.constantFrom(72, 80, 100).map(hardWrapped)),
    async (secret, form, wrap) => {
      const text = `${wrap(lines(klog('I', 'Starting'), plant(form, secret), klog('I', 'Stopping')))}\n`;
      const copy = await copyOf(logOf(text));
      expect(leaksIn(text, secret)).not.toEqual([]);
      expect(leaksIn(copy, secret), copy).toEqual([]);
      expect(copy).toMatch(/Starting.*Stopping/s);
    },
  );
  await fc.assert(property, options);
});
