import type { LogRecord } from '../../../core/records/record';
import { detach, detachOrNull } from '../../../core/text/detach';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { Inventory } from '../../../core/trackers/inventory';
import type { Observer } from '../../../core/trackers/observer';
import { findJids } from '../jid';
import { type Command, commandIn, NO_COMMAND } from './command';
import { faultIn, MinionSection } from './minion-section';
import { settlePrinted } from './printed-job';
import { FIELD, readTerseState, StateBlock } from './state-block';

// web01.example.test:      A state's changes have such lines too.
const MINION =
  /^(?<indent> {0,200})(?!(?:stdout|stderr|Changes|Warnings|Comment|ret|diff):)(?<minion>\w[\w.@-]{0,252}):\s*$/;
const RULE = /^(?<indent> {0,200})-{10,}\s*$/;
const EXCERPT_START = /^(?:\s*Function: \w+\.\w+|\s+Result: ?(?:True|False|None))\s*$/;
const TERSE_START = /^(?: {14})* {2}Name: /;
const SUMMARY = /^\s{0,200}Summary(?: for (?<minion>\S+))?\s*$/;
const FOOTER = /^\s{0,200}(?:Succeeded: +\d|Failed: +(?<failed>\d+)|Warnings: +\d|Total (?:states run|run time):)/;
const JID_LINE = /^\s?(?:jid: |Executing (?:job|run) with jid |Executed command with job ID: )/;
/** Orchestrations nest once or twice. */
const DEEPEST = 8;
const TERSE_NAME_CHARACTERS = 20_000;

/** A line that may turn out to open a minion's section. */
interface Heading {
  readonly minion: string;
  readonly indent: number;
  readonly record: LogRecord;
}

/** What `salt`, `salt-call` and `salt-run` print in one source: highstates in every mode, and other returns. */
export class SaltOutput {
  /** Outermost first; an orchestration holds its minions' sections. */
  private readonly sections: MinionSection[] = [];
  private command: Command | undefined = undefined;
  private heading: Heading | undefined = undefined;
  /** The line of ten dashes just before. */
  private ruleLine: number | undefined = undefined;
  private terseOpening: { text: string; line: number } | undefined = undefined;

  constructor(
    private readonly observer: Observer,
    private readonly inventory: Inventory,
  ) {}

  addPrompt(record: LogRecord): void {
    this.finish();
    this.command = commandIn(record.head);
  }

  /** Returns whether the line is Salt's. */
  add(record: LogRecord): boolean {
    const text = record.lines[0]?.text ?? '';
    if (text.trim() === '') return this.sections.length > 0;
    const { heading, ruleLine } = this;
    const rule = RULE.exec(text)?.groups?.indent;
    const opens = MINION.exec(text)?.groups;
    this.ruleLine = rule === undefined ? undefined : record.line;
    this.heading = opens?.minion ? { minion: opens.minion, indent: opens.indent?.length ?? 0, record } : undefined;
    if (rule !== undefined) return this.addRule(rule.length, heading, record);
    const taken =
      this.addState(text, record, heading, ruleLine) ||
      this.addFrame(text, record, heading) ||
      this.addText(text, record);
    if (taken && !this.heading) this.extend(record);
    return taken;
  }

  finish(): void {
    this.closeFrom(0);
    this.heading = undefined;
    this.terseOpening = undefined;
  }

  private addRule(indent: number, heading: Heading | undefined, record: LogRecord): boolean {
    // Colour codes move the indentation about, but never by as much as a level of changes.
    if (heading && Math.abs(heading.indent - indent) < 2) this.heading = heading;
    if (!heading && this.sections.at(-1)?.summarised) this.extend(record);
    return this.sections.length > 0;
  }

  private addState(
    text: string,
    record: LogRecord,
    heading: Heading | undefined,
    ruleLine: number | undefined,
  ): boolean {
    if (TERSE_START.test(text) || SUMMARY.test(text)) this.terseOpening = undefined;
    const terse = readTerseState(text, record, this.terseOpening);
    if (terse) {
      this.terseOpening = undefined;
      this.sectionForState(heading, record).addState(terse);
      return true;
    }
    if (this.terseOpening && this.terseOpening.text.length > TERSE_NAME_CHARACTERS) this.terseOpening = undefined;
    if (this.terseOpening) {
      this.terseOpening.text += `\n${detach(text)}`;
      return true;
    }
    const { label, value = '' } = FIELD.exec(text)?.groups ?? {};
    const section = this.sections.at(-1);
    if (!label) return false;
    if (section?.block?.accepts(label)) {
      section.block.addField(label, value, record);
    } else if (
      label === 'Name' &&
      TERSE_START.test(text) &&
      (heading ? this.command !== undefined : section?.hasStates)
    ) {
      this.sectionForState(heading, record).endBlock();
      this.terseOpening = { text: detach(text), line: record.line };
    } else if (this.startsBlock(label, text, ruleLine)) {
      const owner = this.sectionForState(heading, record);
      owner.endBlock();
      owner.block = new StateBlock(ruleLine ?? record.line, record);
      owner.block.addField(label, value, record);
    } else {
      return false;
    }
    return true;
  }

  /** An excerpt can start anywhere in a block. `ID:` alone is too common; a block that stays at that is dropped. */
  private startsBlock(label: string, text: string, ruleLine: number | undefined): boolean {
    if (label === 'ID')
      return ruleLine !== undefined || !this.sections.at(-1)?.block || this.sections.at(-1)?.indent === 0;
    if (this.sections.at(-1)?.block) return false;
    return EXCERPT_START.test(text);
  }

  private sectionForState(heading: Heading | undefined, record: LogRecord): MinionSection {
    if (!heading && this.sections.at(-1)?.summarised) this.closeFrom(this.sections.length - 1);
    const section = heading ? undefined : this.sections.at(-1);
    return section ?? this.open(heading, record);
  }

  /** The lines around states: the jid, a summary, and what a minion returns instead of states. */
  private addFrame(text: string, record: LogRecord, heading: Heading | undefined): boolean {
    if (JID_LINE.test(text)) {
      this.finish();
      this.command = { ...NO_COMMAND, ...this.command, jid: detachOrNull(findJids(text)[0]?.jid) };
      return this.command.jid !== null;
    }
    const summary = SUMMARY.exec(text);
    const section = this.sections.at(-1);
    if (summary && (summary.groups?.minion || section?.hasStates))
      return this.summarise(summary.groups?.minion, record);
    const footer = section?.summarised ? FOOTER.exec(text) : null;
    if (Number(footer?.groups?.failed) > 0) section?.fail('failed', text, record);
    if (footer) return true;
    const fault = faultIn(text);
    const inBlock = section?.block !== undefined && (!heading || heading.indent > section.indent);
    if (fault && !inBlock && (heading || fault !== 'failed')) {
      this.open(heading, record).fail(fault, text, record);
      return true;
    }
    const returns =
      heading?.indent === 0 && /^ {4}\S/.test(text) && (this.command !== undefined || text.trim() === 'True');
    if (returns) this.open(heading, record);
    return returns;
  }

  private summarise(minion: string | undefined, record: LogRecord): true {
    if (this.sections.at(-1)?.summarised) this.closeFrom(this.sections.length - 1);
    const section = this.sections.at(-1) ?? this.open(minion ? { minion, indent: 0, record } : undefined, record);
    section.endBlock();
    section.summarised = true;
    return true;
  }

  private addText(text: string, record: LogRecord): boolean {
    if (this.sections.at(-1)?.summarised) this.closeFrom(this.sections.length - 1);
    const section = this.sections.at(-1);
    if (!section) return false;
    if (this.heading?.indent === 0 && !section.block?.inName) return true;
    // Where a page squeezed the indentation away, only a line that is no tool's own can still be the block's.
    const belongs =
      /^\s/.test(text) || section.block?.inName || (record.format === 'text' && (section.block || section.hasFault));
    if (belongs) section.addText(text, record);
    else this.finish();
    return Boolean(belongs);
  }

  private open(heading: Heading | undefined, record: LogRecord): MinionSection {
    const indent = heading?.indent ?? 0;
    const sibling = this.sections.findIndex((section) => section.indent >= indent || !section.block);
    this.closeFrom(Math.min(sibling < 0 ? this.sections.length : sibling, DEEPEST));
    const command = this.sections.length === 0 ? (this.command ?? NO_COMMAND) : NO_COMMAND;
    const section = new MinionSection(
      detachOrNull(heading?.minion),
      indent,
      evidenceIn(heading?.record ?? record),
      command,
    );
    this.sections.push(section);
    return section;
  }

  private extend(record: LogRecord): void {
    for (const section of this.sections) {
      section.endLine = Math.max(section.endLine, record.endLine);
      if (section.block) section.block.endLine = Math.max(section.block.endLine, record.endLine);
    }
  }

  private closeFrom(depth: number): void {
    for (const section of this.sections.splice(depth).reverse()) {
      const printed = section.finish();
      if (printed.minion || printed.fault || printed.states.length > 0)
        this.inventory.addJob(settlePrinted(printed, this.observer));
    }
  }
}
