import type { LogRecord } from '../../../core/records/record';
import { Ledger } from '../../../core/state/ledger';
import { detach } from '../../../core/text/detach';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { JobFault } from '../reports';
import { addToTail, tellingLineOf } from '../state-reason';
import type { Command } from './command';
import { SSH_FAILURE } from './faults';
import type { PrintedJob, PrintedState } from './printed-job';
import type { StateBlock } from './state-block';

const FAULT_CHARACTERS = 20_000;

/**
 * Among all that salt-ssh relays after a bare `retcode`, one line says what went wrong. Its own diagnosis of the host
 * takes the place of the output, after `ERROR: `.
 */
function explainsRetcode(before: string, line: string): boolean {
  if (!before.startsWith('retcode ')) return false;
  return SSH_FAILURE.test(line) || (line.startsWith('ERROR: ') && before.trimEnd().endsWith(' stdout:'));
}

/** The part of the output from `web01:` to the end of its summary. */
export class MinionSection {
  block: StateBlock | undefined = undefined;
  endLine: number;
  /** Its `Summary` has begun. */
  summarised = false;
  fault: { type: JobFault['type']; text: string; evidence: Evidence } | null = null;
  /** How a return ends that is neither states nor a fault. */
  private returned = '';
  private readonly states = new Ledger<PrintedState>();

  constructor(
    private readonly minion: string | null,
    readonly indent: number,
    private readonly evidence: Evidence,
    private readonly command: Command,
  ) {
    this.endLine = evidence.mark.line;
  }

  get hasStates(): boolean {
    return this.block !== undefined || this.states.length > 0;
  }

  addState(state: PrintedState): void {
    this.endBlock();
    this.states.add(state);
  }

  endBlock(): void {
    const state = this.block?.finish();
    this.block = undefined;
    if (state) this.states.add(state);
  }

  fail(type: JobFault['type'], text: string, record: LogRecord): void {
    const said = text.trim();
    const at = Math.max(0, record.head.indexOf(said));
    this.fault ??= { type, text: detach(said), evidence: evidenceIn(record, at, at + said.length) };
  }

  failByExitCode(): void {
    const text = tellingLineOf(this.returned) ?? 'it returned a non-zero exit code';
    this.fault ??= { type: 'failed', text, evidence: this.evidence };
  }

  addText(text: string, record: LogRecord): void {
    if (this.fault && explainsRetcode(this.fault.text, text.trim())) {
      this.fault = null;
      this.fail('ssh', text, record);
    } else if (this.block) this.block.addText(text, record);
    else if (!this.fault) this.returned = addToTail(this.returned, text);
    else if (this.fault.text.length < FAULT_CHARACTERS)
      this.fault.text += detach(['', ...record.lines.map((line) => line.text)].join('\n'));
  }

  finish(): PrintedJob {
    this.endBlock();
    const { minion, evidence, endLine, fault, command } = this;
    const states = this.states.toArray();
    const otherwise = this.summarised ? 'succeeded' : states.length > 0 ? 'unfinished' : 'returned';
    return { ...command, minion, user: null, line: evidence.mark.line, endLine, states, fault, otherwise, evidence };
  }
}
