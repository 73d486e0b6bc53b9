import type { Claim, Format } from '../../core/records/format';
import type { LogRecord } from '../../core/records/record';
import { TextRecord } from '../../core/records/text-record';
import { detach } from '../../core/text/detach';
import { unescapeText } from '../../core/text/escapes';
import { jsonMembers, valueText } from '../../core/text/json-members';
import { endsOf, listOf } from '../../core/text/phrases';
import { type Evidence, evidenceIn } from '../../core/trackers/evidence';
import type { Observer } from '../../core/trackers/observer';
import type { Handling, Tracker } from '../../core/trackers/tracker';
import { defineRule } from '../../problems/rule';
import { type Operation, operation, subjectOf } from '../../problems/subject';
import { quoting } from '../../problems/template';
import { klog, lines } from '../examples';
import { levelByWording } from './formats/tool-error';

interface FailedTask {
  readonly task: string;
  readonly host: string;
  readonly error: string;
  readonly evidence: Evidence;
}

declare module '../../core/trackers/observer' {
  interface Observations {
    readonly failedTask: FailedTask;
    /** The recap says that no task failed on this host, so any that did was rescued. */
    readonly passedPlay: { readonly host: string; readonly evidence: Evidence };
  }
}

declare module '../../problems/subject' {
  interface SubjectKinds {
    play: true;
  }
}

const TASK = /^(?:TASK|RUNNING HANDLER) \[(?<task>.{1,300})\]/;
// fatal: [n1]: FAILED! => {…}     failed: [n1 -> localhost] (item=a) => {…}
const FAILURE = /^(?:fatal|failed): \[(?<host>[^\]\s]{1,253})[^\]]{0,260}\](?:: (?:FAILED|UNREACHABLE)!| \(item=)/;
const PASSED = /^(?<host>\S{1,253}) {1,80}: ok=\d+ +changed=\d+ +unreachable=0 +failed=0\b/;
// A result over several lines, as JSON or as YAML:  "msg": "text",     msg: |-
const MEMBER = /^(?<indent> {2,4})(?<quote>"?)(?<key>\w{1,40})"?: ?(?<value>.*)/;
/** Stock text, which the task's name makes needless. */
const PLACE_IN_PLAYBOOK = /\s{1,4}The error appears to (?:be|have been) in .*/s;
const ERROR_KEYS = ['msg', 'stderr', 'module_stderr', 'stdout', 'module_stdout'];
/** These messages only point to the command's output. */
const SEE_OUTPUT = /^(?:non-zero return code|MODULE FAILURE|The command exited with a non-zero|$)/;
const MEMBER_CHARACTERS = 4000;
/** Of one task, over its hosts and items. */
const MOST_RESULTS = 1000;

class RecapRecord extends TextRecord {
  /** The worst row stands for all, of which there may be thousands. */
  override get gist(): string {
    const rows = this.lines.slice(1).filter(({ text }) => text !== '');
    return `PLAY RECAP ${(rows.find(({ text }) => !PASSED.test(text)) ?? rows[0])?.text ?? ''}`;
  }

  override claim(text: string): Claim {
    return text === '' || /^\S{1,253} {1,80}: ok=\d/.test(text) ? 'certain' : 'no';
  }
}

export const recap: Format = {
  name: 'ansible-recap',
  family: 'output',
  examples: [['PLAY RECAP ****\nn1   : ok=3    changed=1    unreachable=0    failed=1', 'none']],
  open: (payload) =>
    payload.text.text.startsWith('PLAY RECAP ') ? new RecapRecord(recap, payload, 'none') : undefined,
};

/** A result as it is read. */
interface Result extends Omit<FailedTask, 'error'> {
  readonly members: Map<string, string>;
  key: string;
  endLine: number;
  indent?: number | undefined;
}

/** Of a command's output, the last line that states a failure, or else the last. */
function errorIn({ members }: Result): string {
  const [message = '', ...outputs] = ERROR_KEYS.map((key) => members.get(key)?.trim() ?? '');
  if (!SEE_OUTPUT.test(message)) return message.replace(PLACE_IN_PLAYBOOK, '').replace(/\n\s*/g, ' ');
  const printed = outputs.map((output) => output.split('\n').map((line) => line.trim()));
  const stated = printed.map((output) => output.findLast((line) => levelByWording(line) === 'error'));
  return stated.find(Boolean) ?? printed.map((output) => output.at(-1)).find(Boolean) ?? message;
}

/** The tasks that failed in the output of `ansible-playbook`, unless it goes on to ignore them. */
export class AnsibleTracker implements Tracker {
  private task = '';
  /** Those of the current task. `...ignoring` follows the last of a host. */
  private results: Result[] = [];

  constructor(private readonly observer: Observer) {}

  add(record: LogRecord): Handling {
    const text = record.lines[0]?.text ?? '';
    const host = FAILURE.exec(text)?.groups?.host;
    if (host) return this.open(host, text, record);
    const result = this.results.at(-1);
    if (result && record.line <= result.endLine + 1 && /^(?:\s|\}|$)/.test(text)) {
      result.endLine = record.endLine;
      for (const line of record.lines) addLine(result, line.text);
      return 'tracked';
    }
    if (text.startsWith('...ignoring')) this.results = this.results.filter((other) => other.host !== result?.host);
    const task = TASK.exec(text)?.groups?.task;
    if (task || record.kind === recap) this.finish();
    if (task) this.task = detach(task);
    for (const line of record.kind === recap ? record.lines : []) {
      const passed = PASSED.exec(line.text)?.groups?.host;
      if (passed) this.observer.observe('passedPlay', { host: passed, evidence: evidenceIn(record) });
    }
    return 'untracked';
  }

  finish(): void {
    for (const result of this.results) {
      const { task, host, evidence } = result;
      this.observer.observe('failedTask', { task, host, evidence, error: errorIn(result) });
    }
    this.results = [];
  }

  private open(host: string, text: string, record: LogRecord): Handling {
    const arrow = text.indexOf(' => ');
    // Its output was a log, which a wrapper has taken out to be read as one.
    if (arrow < 0) return 'untracked';
    const json = text.slice(arrow + ' => '.length);
    const members = new Map<string, string>();
    for (const [key, span] of jsonMembers(json)) {
      if (ERROR_KEYS.includes(key)) members.set(key, detach(endsOf(valueText(json, span) ?? '', MEMBER_CHARACTERS)));
    }
    if (this.results.length >= MOST_RESULTS) this.finish();
    this.results.push({
      task: this.task,
      host: detach(host),
      evidence: evidenceIn(record),
      members,
      key: '',
      endLine: record.endLine,
    });
    return 'tracked';
  }
}

function addLine(result: Result, line: string): void {
  const { indent, quote, key, value = '' } = MEMBER.exec(line)?.groups ?? {};
  result.indent ??= indent?.length;
  // A line of output within a YAML block may look like a key, but stands further in.
  const starts = key !== undefined && indent?.length === result.indent;
  if (starts) result.key = detach(key);
  if (!ERROR_KEYS.includes(result.key) || line.startsWith('}')) return;
  const own = quote ? unescapeText(value.replace(/^"|",?\s*$/g, '')) : value.replace(/^[|>][+-]?$|^'|'$/g, '');
  const text = starts ? own : `${result.members.get(result.key)}\n${line}`;
  result.members.set(result.key, detach(endsOf(text, MEMBER_CHARACTERS)));
}

const playing = (host: string): Operation => operation('pass', subjectOf('play', host));
const play = (...output: string[]): string => lines(klog('I', 'Starting'), 'TASK [Join the node] ****', ...output);

export const taskFailed = defineRule<{ readonly task: string; readonly error: string }>({
  code: 'ansible.task-failed',
  meaning: 'An Ansible task failed, and the play stopped for that host. The result has the rest of its output.',
  matches: [
    [
      play(
        'fatal: [n1]: FAILED! => {"msg": "non-zero return code", "rc": 1, "stderr": "error: no token\\nSee --help"}',
      ),
      'Task "Join the node" failed on n1: error: no token',
    ],
    [
      play(
        String.raw`fatal: [n1]: FAILED! => {"msg": "'port' is undefined\n\nThe error appears to be in 'a.yml': line 4"}`,
      ),
      `Task "Join the node" failed on n1: 'port' is undefined`,
    ],
    [
      play('fatal: [n1]: UNREACHABLE! => {', '    "changed": false,', '    "msg": "No route to host",', '}'),
      'Task "Join the node" failed on n1: No route to host',
    ],
    [
      play('fatal: [n1]: FAILED! => changed=true', '  msg: non-zero return code', '  stderr: |-', '    disk: full'),
      'Task "Join the node" failed on n1: disk: full',
    ],
  ],
  ignores: [
    play(
      'fatal: [n1]: FAILED! => {"msg": "absent"}',
      '...ignoring',
      'PLAY RECAP ****',
      'n1 : ok=1 changed=0 unreachable=0 failed=0',
    ),
  ],
  on: {
    failedTask({ task, host, error, evidence }, report) {
      report.add(
        { evidence, severity: 'error' },
        {
          facts: { task, error },
          error,
          key: task || error,
          name: host,
          fails: playing(host),
          blocks: [quoting(error)],
          finality: 'result',
        },
      );
    },
    passedPlay: ({ host, evidence }, report) => report.succeed(playing(host), evidence),
  },
  describe: ({ task, error }, { names }) => ({
    headline: `${task ? `Task "${task}"` : 'A task'} failed on ${listOf(names, 2)}${error && `: ${error}`}`,
  }),
});
