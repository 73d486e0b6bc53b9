import type { LogRecord } from '../../../core/records/record';
import { detachOrNull } from '../../../core/text/detach';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { Command } from './command';
import { NO_COMMAND } from './command';
import { MinionSection } from './minion-section';
import type { PrintedJobs } from './printed-job';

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
  /** The one that the outermost sections answer. */
  command: Command | undefined = undefined;
  /** Outermost first. */
  private readonly stack: MinionSection[] = [];

  constructor(private readonly jobs: PrintedJobs) {}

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
    const command = this.stack.length === 0 ? (this.command ?? NO_COMMAND) : NO_COMMAND;
    const section = new MinionSection(
      detachOrNull(heading?.minion),
      indent,
      evidenceIn(heading?.record ?? record),
      command,
    );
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
      if (printed.minion || printed.fault || printed.states.length > 0) this.jobs.add(printed);
    }
  }
}
