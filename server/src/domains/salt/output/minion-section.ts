import type { LogRecord } from '../../../core/records/record';
import { Ledger } from '../../../core/state/ledger';
import { detach } from '../../../core/text/detach';
import type { Evidence } from '../../../core/trackers/evidence';
import type { JobFault } from '../reports';
import { addToTail, tellingLineOf } from '../state-reason';
import type { Command } from './command';
import { SSH_FAILURE } from './faults';
import type { KeyedState } from './keyed-state';
import type { PrintedJob } from './printed-job';
import type { PrintedState } from './printed-state';
import { evidenceOfPhrase } from './printed-state';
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
  /** The latest of the states that are printed as data. Those have no summary. */
  keyed: KeyedState | undefined = undefined;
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

  startKeyed(next: KeyedState | undefined): void {
    if (this.keyed) this.states.add(this.keyed.finish());
    this.keyed = next;
  }

  endBlock(): void {
    const state = this.block?.finish();
    this.block = undefined;
    if (state) this.states.add(state);
  }

  fail(type: JobFault['type'], text: string, record: LogRecord): void {
    const said = text.trim();

    this.fault ??= { type, text: detach(said), evidence: evidenceOfPhrase(record, said) };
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
    const needsSummary = !this.keyed;
    this.startKeyed(undefined);
    this.endBlock();
    const { minion, evidence, endLine, fault, command } = this;
    const states = this.states.toArray();
    const otherwise = this.summarised ? 'succeeded' : needsSummary && states.length > 0 ? 'unfinished' : 'returned';
    return { ...command, minion, user: null, line: evidence.mark.line, endLine, states, fault, otherwise, evidence };
  }
}
