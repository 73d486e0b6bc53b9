import type { LogRecord } from '../../../core/records/record';
import { Ledger } from '../../../core/state/ledger';
import { detach } from '../../../core/text/detach';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { JobFault } from '../reports';
import type { Command } from './command';
import { faultIn } from './faults';
import type { PrintedJob, PrintedState } from './printed-job';
import type { StateBlock } from './state-block';

const FAULT_CHARACTERS = 20_000;

/** The part of the output from `web01:` to the end of its summary. */
export class MinionSection {
  block: StateBlock | undefined = undefined;
  endLine: number;
  /** Its `Summary` has begun. */
  summarised = false;
  private readonly states = new Ledger<PrintedState>();
  private fault: { type: JobFault['type']; text: string; evidence: Evidence } | null = null;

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

  get hasFault(): boolean {
    return this.fault !== null;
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

  addText(text: string, record: LogRecord): void {
    // Among all that salt-ssh relays after a bare `retcode`, one line says what went wrong.
    if (this.fault?.text.startsWith('retcode ') && faultIn(text) === 'ssh') {
      this.fault = null;
      this.fail('ssh', text, record);
    } else if (this.block) this.block.addText(text, record);
    else if (this.fault && this.fault.text.length < FAULT_CHARACTERS) this.fault.text += `\n${detach(text)}`;
  }

  finish(): PrintedJob {
    this.endBlock();
    const { minion, evidence, endLine, fault, command } = this;
    const states = this.states.toArray();
    const otherwise = this.summarised ? 'succeeded' : states.length > 0 ? 'unfinished' : 'returned';
    return { ...command, minion, user: null, line: evidence.mark.line, endLine, states, fault, otherwise, evidence };
  }
}
