import type { Evidence } from '../../../core/trackers/evidence';
import { speaksOfRetry } from '../../../problems/retry';
import { defineRule, keepFirst } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { quoting, templateOf } from '../../../problems/template';
import { quoteCommand } from '../../../secrets/quote';
import { lines, salt } from '../../examples';
import { isInState } from '../formats';
import { NO_COMMAND } from '../output/command';
import type { CommandFailure } from '../reports';
import { FAILURE_WORDS } from '../state-reason';
import { ALL_ANSWERING, ALL_APPLYING, exitingWell, RERUNNING_QUIETLY } from '../subjects';

const CMD = 'salt.loaded.int.module.cmdmod';

export const commandFailed = defineRule<Omit<CommandFailure, 'evidence'>>({
  code: 'salt.command-failed',
  meaning:
    'A command that Salt ran exited with an error, and the log ties it to no failed state. It ran in a template, a check, a module call or a parallel state.',
  matches: [
    [
      lines(
        salt('ERROR', CMD, "Command 'ls /opt/flag' failed with return code: 2"),
        salt('ERROR', CMD, 'output: ls: no such file'),
      ),
      'Command `ls /opt/flag` failed with exit 2: ls: no such file',
    ],
  ],
  on: {
    command({ evidence: [evidence, ...also], ...facts }, report) {
      const key = `${facts.exitCode} ${templateOf(facts.command ?? '')} ${templateOf(facts.output ?? '')}`;
      if (evidence)
        report.add(
          { evidence, also, severity: facts.tolerated ? 'warning' : 'error' },
          { key, facts, error: facts.output, fails: facts.output ? quoting(facts.output) : undefined },
        );
    },
  },
  describe: ({ command, exitCode, output, tolerated }) => ({
    headline: `${command ? `Command \`${quoteCommand(command, 90)}\`` : 'A command'} failed${exitCode ? ` with exit ${exitCode}` : ''}${output ? `: ${output}` : ''}`,
    detail: tolerated ? 'Every state of its job passed.' : undefined,
  }),
});

const during = (warning: string): string =>
  lines(
    salt('INFO', 'salt.state', 'Running state [wheels] at time 08:00:00.000000'),
    salt('WARNING', 'salt.loaded.ext.states.wheels', warning),
    salt('INFO', 'salt.state', 'Completed state [wheels] at time 08:00:01.000000'),
  );

export const stateRemark = defineRule<{ readonly text: string }>({
  code: 'salt.state-remark',
  meaning: "A module warned while a state ran, and named no failure. The state's own result says whether it worked.",
  matches: [[during('Using the mirror of last night'), 'Using the mirror of last night']],
  ignores: [
    during('Unable to reach the mirror'),
    during('The mirror timed out'),
    during('Mirror busy, retrying'),
    salt('WARNING', 'salt.minion', 'Using the mirror of last night'),
  ],
  on: {
    statement(statement, report) {
      const { text, record, known } = statement;
      if (!isInState(record) || known || FAILURE_WORDS.test(text) || speaksOfRetry(text)) return false;
      report.add(sighting(statement), { facts: { text }, key: templateOf(text), severity: 'info' });
      return true;
    },
  },
  merge: keepFirst,
  describe: ({ text }) => ({ headline: text }),
});

/** A job renders its pillar and its SLS files before the first state starts. What failed meanwhile is not over. */
const PREPARATION_MS = 30_000;

function timedAt(evidence: Evidence, ms: number): Evidence {
  const { time } = evidence;
  return time ? { ...evidence, time: { ...time, ms } } : { ...evidence, timeOfDayMs: ms };
}

// test-kitchen: lib/kitchen/instance.rb
const KITCHEN = /^Converge failed on instance <(?<instance>[^>]{1,200})>/;

export const nonzeroExit = defineRule<{ readonly instance?: string; readonly noneReturned?: boolean }>({
  code: 'salt.nonzero-exit',
  meaning:
    'The command ended by saying that the job had failed, but its output does not show where. Run it again with --summary or -l info, or look the job up by its jid.',
  patterns: [KITCHEN],
  matches: [
    ['ERROR: Minions returned with non-zero exit code', 'A minion returned a non-zero exit code'],
    [lines('$ salt web01 test.ping', 'ERROR: No return received'), 'No minion returned'],
    [
      lines('$ salt-call state.apply', '>>>>>>     Converge failed on instance <web-debian>.'),
      'Test Kitchen could not converge web-debian',
    ],
  ],
  ignores: ['$ salt db01 test.ping\ndb01:\n    True'],
  on: {
    commandEnd({ exit, isShown, command, evidence, startMs }, report) {
      if (exit !== 'well') {
        const own = { key: exit, fails: exitingWell(command), finality: 'result' } as const;
        const repeat = { key: `${exit} ${command.typed}`, joins: exitingWell(command), secondary: true };
        report.add(
          { evidence, severity: 'error' },
          { facts: { noneReturned: exit === 'no-return' }, ...(isShown ? repeat : own) },
        );
        return;
      }
      if (command.typed !== null) report.succeed(exitingWell(command), evidence);
      if (command.target !== '*') return;
      report.succeed(ALL_ANSWERING, startMs === null ? evidence : timedAt(evidence, startMs));
      if (startMs !== null && command.call === 'state.apply')
        report.succeed(ALL_APPLYING, timedAt(evidence, startMs - PREPARATION_MS));
    },
    quietRerun(evidence, report) {
      report.succeed(RERUNNING_QUIETLY, evidence);
    },
    statement(statement, report) {
      const instance = KITCHEN.exec(statement.text)?.groups?.instance;
      const finding = { facts: { instance }, key: instance, secondary: true, joins: exitingWell(NO_COMMAND) };
      if (instance) report.add(sighting(statement), finding);
      return instance !== undefined;
    },
  },
  describe({ instance, noneReturned }) {
    if (instance) return { headline: `Test Kitchen could not converge ${instance}` };
    return { headline: noneReturned ? 'No minion returned' : 'A minion returned a non-zero exit code' };
  },
});
