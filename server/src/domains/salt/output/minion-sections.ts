import type { LogRecord } from '../../../core/records/record';
import { Ledger } from '../../../core/state/ledger';
import { detach, detachOrNull } from '../../../core/text/detach';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { JobFault } from '../reports';
import { addToTail, errorLineOf } from '../state-reason';
import { type Command, NO_COMMAND } from './command';
import { SSH_FAILURE } from './faults';
import type { PrintedJob } from './printed-job';
import { evidenceOfPhrase, type KeyedState, type PrintedState, type StateBlock } from './states';
import type { Transcript } from './transcript';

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
class MinionSection {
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
    // It may have been cut off before it said anything.
    if (this.block?.fields.get('function') || this.block?.fields.get('result')) this.states.add(this.block);
    this.block = undefined;
  }

  fail(type: JobFault['type'], text: string, record: LogRecord): void {
    const said = text.trim();
    this.fault ??= { type, text: detach(said), evidence: evidenceOfPhrase(record, said) };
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
    return { command, minion, endLine, states, said: errorLineOf(this.returned), fault, otherwise, evidence };
  }
}

/** Orchestrations nest once or twice. */
const DEEPEST = 8;

/** A line that may turn out to open a minion's section. */
export interface Heading {
  readonly minion: string;
  readonly indent: number;
  readonly record: LogRecord;
}

/** The minions' sections that are open. An orchestration holds those of its minions. */
export class MinionSections {
  /** Outermost first. */
  private readonly stack: MinionSection[] = [];

  constructor(private readonly transcript: Transcript) {}

  get innermost(): MinionSection | undefined {
    return this.stack.at(-1);
  }

  /** The innermost that can take more, which one with a summary cannot. */
  unsummarised(): MinionSection | undefined {
    if (this.innermost?.summarised) this.closeFrom(this.stack.length - 1);
    return this.innermost;
  }

  /** A fault within an orchestration has no summary, and so ends with its indentation. Colour codes shift that a little. */
  outdent(indent: number): void {
    const { innermost, stack } = this;
    if (stack.length > 1 && innermost?.fault && !innermost.hasStates && indent < innermost.indent - 1)
      this.closeFrom(stack.length - 1);
  }

  forState(heading: Heading | undefined, record: LogRecord): MinionSection {
    return (heading ? undefined : this.unsummarised()) ?? this.open(heading, record);
  }

  summarise(minion: string | undefined, record: LogRecord): void {
    const section = this.unsummarised() ?? this.open(minion ? { minion, indent: 0, record } : undefined, record);
    section.endBlock();
    section.summarised = true;
  }

  open(heading: Heading | undefined, record: LogRecord): MinionSection {
    const indent = heading?.indent ?? 0;
    const sibling = this.stack.findIndex((section) => section.indent >= indent || !section.block);
    this.closeFrom(Math.min(sibling < 0 ? this.stack.length : sibling, DEEPEST));
    const outer = this.transcript.command ?? NO_COMMAND;
    const command = this.stack.length === 0 ? outer : { ...NO_COMMAND, typed: outer.typed };
    const evidence = evidenceIn(heading?.record ?? record);
    const section = new MinionSection(detachOrNull(heading?.minion), indent, evidence, command);
    this.stack.push(section);
    return section;
  }

  extend(record: LogRecord): void {
    for (const section of this.stack) {
      section.endLine = Math.max(section.endLine, record.endLine);
      if (section.block) section.block.endLine = Math.max(section.block.endLine, record.endLine);
    }
  }

  closeFrom(depth: number): void {
    for (const section of this.stack.splice(depth).reverse()) {
      const printed = section.finish();
      if (printed.minion || printed.fault || printed.states.length > 0) this.transcript.add(printed);
    }
  }
}
