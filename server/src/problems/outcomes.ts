import type { LogRecord } from '../core/records/record';
import { isAtLeast } from '../core/records/record';
import { Ledger } from '../core/state/ledger';
import { partitionPoint } from '../core/state/sorted';
import { detach } from '../core/text/detach';
import type { Mark } from '../core/text/position';
import type { Occurrence, Problem } from './problem';
import type { Run } from './runs';

export type Sequel = Pick<Problem, 'outcome' | 'linesAfter'>;

interface Command {
  readonly mark: Mark;
  /** With the host, where the prompt names one. */
  readonly program: string;
  /** As it was typed. It is compared, and never shown. */
  readonly text: string;
  /** `clean`: it printed something, and no error. */
  readonly output: 'none' | 'clean' | 'error';
}

interface Success {
  readonly mark: Mark;
  readonly source: string;
  /** Of the command that it ends; empty where the log shows none. */
  readonly program: string;
}

const MOST_COMMANDS = 10_000;
const MOST_SUCCESSES = 200;
const COMMAND_CHARACTERS = 500;
/** A command that fails ends this soon after its error. */
const LAST_LINES = 3;
// sudo kubeadm init …      A=1 ./bin/helm upgrade …
const PROGRAM = /^(?:(?:sudo|time|-\w|\w{1,80}=\S{0,200}) {1,4}){0,8}(?:\S{0,200}\/)?(?<name>[\w.-]{1,80})/;
const HOST = /@[\w.-]{1,80}/;

/** The commands of a transcript, and which of them ended well. */
export class Outcomes {
  private readonly commands = new Ledger<Command>();
  private readonly successes = new Ledger<Success>();
  private current: Command | undefined = undefined;

  /** `latestRuns` has each source's latest run. */
  constructor(private readonly latestRuns: { get(source: string): Run | undefined }) {}

  /** A traced command is a step of its script's run. */
  addCommand(record: LogRecord): void {
    const prompt = record.lines[0]?.text.slice(0, record.messageStart) ?? '';
    const name = PROGRAM.exec(record.head)?.groups?.name;
    if (prompt.includes('+ ') || name === undefined) return;
    if (this.current && this.commands.length < MOST_COMMANDS) this.commands.add(this.current);
    const program = detach(`${name}${HOST.exec(prompt)?.[0] ?? ''}`);
    const text = detach(`${program} ${record.head.slice(0, COMMAND_CHARACTERS).trim()}`);
    this.current = { mark: record.markOf(), program, text, output: 'none' };
  }

  addOutput(record: LogRecord): void {
    const { current } = this;
    if (!current || current.output === 'error') return;
    const output = isAtLeast(record.level, 'error') ? 'error' : record.head === '' ? current.output : 'clean';
    if (output !== current.output) this.current = { ...current, output };
  }

  addSuccess(record: LogRecord): void {
    const success = { mark: record.markOf(), source: detach(record.source), program: this.current?.program ?? '' };
    if (this.successes.length < MOST_SUCCESSES) this.successes.add(success);
  }

  /** Gives what followed a problem's evidence. */
  finish(): (lastInEachSource: readonly Occurrence[]) => Sequel {
    const commands = [...this.commands.toArray(), ...(this.current ? [this.current] : [])];
    const successes = this.successes.toArray();
    const lastByText = new Map(commands.map((command) => [command.text, command]));
    const after = ({ source, line, ms }: Occurrence): Sequel => {
      const next = partitionPoint(commands, ({ mark }) => mark.line <= line);
      const { program = '', text = '', output } = commands[next - 1] ?? {};
      const { endLine = 0, lastTimedLine = 0 } = this.latestRuns.get(source) ?? {};
      const ownLines = Math.min(endLine, commands[next]?.mark.line ?? Infinity) - Math.max(line, lastTimedLine);
      // The work of a terminal goes on in other commands, for as long as those end well.
      const last = successes.findLast((one) => one.source === source)?.mark.line ?? 0;
      const linesAfter = ms === null ? Math.max(ownLines, last - line) : ownLines;
      const success = successes.find((one) => one.mark.line > line && one.source === source && one.program === program);
      const again = output === 'error' && ms === null && ownLines <= LAST_LINES ? lastByText.get(text) : undefined;
      return { outcome: (success ?? (again?.output === 'clean' ? again : undefined))?.mark ?? null, linesAfter };
    };
    return (lastInEachSource) => {
      const inSources = lastInEachSource.map(after);
      return {
        outcome: (inSources.every(({ outcome }) => outcome) && inSources.at(-1)?.outcome) || null,
        linesAfter: inSources.reduce((least, { linesAfter }) => Math.min(least, linesAfter), Infinity),
      };
    };
  }
}
