import type { LogRecord } from '../../../core/records/record';
import { detachOrNull } from '../../../core/text/detach';
import { findJids } from '../jid';
import type { JobFault } from '../reports';
import { commandIn, NO_COMMAND } from './command';
import { faultIn } from './faults';
import { readJsonOutput, readPythonOutput } from './json-output';
import { type Heading, MinionSections } from './minion-sections';
import { FIELD, keyedStateAt, StateBlock, TERSE_START, TerseStates } from './states';
import type { Transcript } from './transcript';

// web01.example.test:      A state's changes have such lines too.
const MINION =
  /^(?<indent> {0,200})(?!(?:stdout|stderr|Changes|Warnings|Comment|ret|diff):)(?<minion>\w[\w.@-]{0,252}):\s*$/;
// --out=txt and --out=yaml:  web01: Minion did not return. [No response]
const ONE_LINE_RETURN = /^(?<minion>\w[\w.@-]{0,252}): ['"]?(?<said>\S.*)/;
// salt-run manage.up and manage.down print one list of minions, and manage.status both, under their names.
const LISTED_MINION = /^(?:(?<list>up|down):| {0,4}- (?<minion>\w[\w.@-]{0,252}))\s*$/;
const RULE = /^(?<indent> {0,200})-{10,}\s*$/;
const EXCERPT_START = /^(?:\s*Function: \w+\.\w+|\s+Result: ?(?:True|False|None))\s*$/;

const SUMMARY = /^\s{0,200}Summary(?: for (?<minion>\S+))?\s*$/;
const FOOTER = /^\s{0,200}(?:Succeeded: +\d|Failed: +(?<failed>\d+)|Warnings: +\d|Total (?:states run|run time):)/;
// An excerpt may start below the summary's heading.
const SUCCEEDED = /^Succeeded: +\d{1,9} \((?:un)?changed=/;
// Python indents neither of these, also within an error that quotes them.
const PYTHON_ERROR = /^(?:Traceback \(|[\w.]{1,200}(?:Error|Exception)\b)/;
const JID_LINE = /^\s?(?:jid: |Executing (?:job|run) with jid |Executed command with job ID: )/;

/** What `salt`, `salt-call` and `salt-run` print in one source: highstates in every mode, and other returns. */
export class SaltOutput {
  private readonly sections: MinionSections;
  private heading: Heading | undefined = undefined;
  private dictionary: PrintedDictionary | undefined = undefined;
  /** The line of ten dashes just before. */
  private ruleLine: number | undefined = undefined;
  /** The list that `manage.status` is printing. */
  private list: string | undefined = undefined;
  private readonly terse = new TerseStates();

  constructor(private readonly transcript: Transcript) {
    this.sections = new MinionSections(transcript);
  }

  addPrompt(record: LogRecord): void {
    this.finish();
    this.transcript.start(commandIn(record.head));
  }

  /** Returns whether the line is Salt's. */
  add(record: LogRecord): boolean {
    const read = record.format === 'json-document' ? readJsonOutput : readPythonOutput;
    const jobs = read(record, this.transcript.command);
    for (const job of jobs) this.transcript.add(job);
    if (record.kind.verbatim) return false;
    return jobs.length > 0 || this.addLine(record.lines[0]?.text ?? '', record);
  }

  private addLine(text: string, record: LogRecord): boolean {
    if (text.trim() === '') return this.sections.innermost !== undefined;
    if (this.addKeyed(text, record) || this.addListedMinion(text, record)) return true;
    const { ruleLine } = this;
    const indent = text.search(/\S/);
    this.sections.outdent(indent);
    // A minion's name is never indented more than its return, as an empty key at the end of some changes is.
    const heading = this.heading && this.heading.indent <= indent + 1 ? this.heading : undefined;
    const rule = RULE.exec(text)?.groups?.indent;
    const opens = MINION.exec(text)?.groups;
    this.ruleLine = rule === undefined ? undefined : record.line;
    this.heading = opens?.minion ? { minion: opens.minion, indent: opens.indent?.length ?? 0, record } : undefined;
    if (this.heading?.indent === 0) this.transcript.countAnswer();
    if (this.transcript.addClosing(text, record)) return this.close(heading, record);
    if (rule !== undefined) return this.addRule(rule.length, heading, record);
    if (!text.startsWith(' ')) this.dictionary = undefined;
    const taken =
      this.addEntry(text, record, heading) ||
      this.addState(text, record, heading, ruleLine) ||
      this.addFrame(text, record, heading) ||
      this.addOneLineFault(text, record) ||
      this.addText(text, record);
    if (taken && !this.heading) this.sections.extend(record);
    return taken;
  }

  finish(): void {
    this.sections.closeFrom(0);
    this.heading = undefined;
    this.terse.drop();
  }

  private addKeyed(text: string, record: LogRecord): boolean {
    const { innermost } = this.sections;
    if (!innermost?.keyed?.add(text, record)) {
      const keyed = innermost?.block ? undefined : keyedStateAt(text, record);
      if (!keyed) return false;
      this.sections.forState(this.heading ?? this.dictionary?.heading, record).startKeyed(keyed);
      this.heading = undefined;
      this.dictionary = undefined;
    }
    this.sections.extend(record);
    return true;
  }

  private addListedMinion(text: string, record: LogRecord): boolean {
    const asked = /^manage\.(?<asked>up|down|status)$/.exec(this.transcript.command?.function ?? '')?.groups?.asked;
    const { list, minion } = (asked && LISTED_MINION.exec(text)?.groups) || {};
    this.list = list ?? this.list;
    const section = minion && this.sections.open({ minion, indent: 0, record }, record);
    if (section && (asked === 'status' ? this.list : asked) === 'down') section.fail('no-return', minion, record);
    return Boolean(list ?? minion);
  }

  private close(heading: Heading | undefined, record: LogRecord): true {
    // A minion that returned nothing has only its name above the closing line.
    if (heading?.indent === 0 && this.transcript.command) this.sections.open(heading, record);
    this.finish();
    return true;
  }

  private addRule(indent: number, heading: Heading | undefined, record: LogRecord): boolean {
    // Colour codes move the indentation about, but never by as much as a level of changes.
    if (heading && Math.abs(heading.indent - indent) < 2) this.heading = heading;
    else if (heading?.indent === 0) this.dictionary = new PrintedDictionary(heading, indent);
    if (!heading && this.sections.innermost?.summarised) this.sections.extend(record);
    return this.sections.innermost !== undefined;
  }

  private addEntry(text: string, record: LogRecord, key: Heading | undefined): boolean {
    const fault = this.dictionary?.faultAt(key, text);
    if (fault) this.sections.open(this.dictionary?.heading, record).fail(fault.type, fault.text, record);
    return fault !== undefined;
  }

  private addState(
    text: string,
    record: LogRecord,
    heading: Heading | undefined,
    ruleLine: number | undefined,
  ): boolean {
    if (SUMMARY.test(text)) this.terse.drop();
    const terse = this.terse.read(text, record);
    if (terse) this.sections.forState(heading, record).addState(terse);
    if (terse || this.terse.continueName(text)) return true;
    const { label, value = '' } = FIELD.exec(text)?.groups ?? {};
    const section = this.sections.innermost;
    if (!label) return false;
    if (section?.block?.accepts(label)) {
      section.block.addField(label, value, record);
      return true;
    }
    const opensName = TERSE_START.test(text) && (heading ? this.transcript.command !== undefined : section?.hasStates);
    if (!opensName && !this.startsBlock(label, text, ruleLine)) return false;
    const owner = this.sections.forState(heading, record);
    owner.endBlock();
    if (opensName) this.terse.openName(text, record);
    else owner.block = new StateBlock(ruleLine ?? record.line, record);
    owner.block?.addField(label, value, record);
    return true;
  }

  /** An excerpt can start anywhere in a block. `ID:` alone is too common; a block that stays at that is dropped. */
  private startsBlock(label: string, text: string, ruleLine: number | undefined): boolean {
    const { block, indent } = this.sections.innermost ?? {};
    return label === 'ID' ? ruleLine !== undefined || !block || indent === 0 : !block && EXCERPT_START.test(text);
  }

  /** The lines around states: the jid, a summary, and what a minion returns instead of states. */
  private addFrame(text: string, record: LogRecord, heading: Heading | undefined): boolean {
    if (JID_LINE.test(text)) {
      this.finish();
      const jid = detachOrNull(findJids(text)[0]?.jid);
      this.transcript.command = { ...(this.transcript.command ?? NO_COMMAND), jid };
      return jid !== null;
    }
    const summary = SUMMARY.exec(text);
    const section = this.sections.innermost;
    if (summary && (summary.groups?.minion || section?.hasStates)) {
      this.sections.summarise(summary.groups?.minion, record);
      return true;
    }
    if (!section?.summarised && SUCCEEDED.test(text)) {
      this.sections.summarise(undefined, record);
      return true;
    }
    const footer = section?.summarised ? FOOTER.exec(text) : null;
    if (Number(footer?.groups?.failed) > 0) section?.fail('failed', text, record);
    if (footer) return true;
    const fault = faultIn(text, heading !== undefined);
    const isReturn = !section?.block || (heading && (heading.indent <= section.indent || section.block.isStep));
    if (fault && isReturn) {
      this.sections.open(heading, record).fail(fault, text, record);
      return true;
    }
    const returns =
      heading?.indent === 0 &&
      /^ {4}\S/.test(text) &&
      (this.transcript.command !== undefined || text.trim() === 'True');
    if (returns) this.sections.open(heading, record).addText(text, record);
    return returns;
  }

  private addOneLineFault(text: string, record: LogRecord): boolean {
    const { minion, said = '' } = ONE_LINE_RETURN.exec(text)?.groups ?? {};
    const fault = faultIn(said, Boolean(this.transcript.command?.target));
    if (!minion || !fault || this.sections.innermost?.block) return false;
    this.sections.open({ minion, indent: 0, record }, record).fail(fault, said, record);
    return true;
  }

  private addText(text: string, record: LogRecord): boolean {
    const section = this.sections.unsummarised();
    if (!section) return false;
    if (this.heading?.indent === 0 && !section.block?.inName) return true;
    // Where a page squeezed the indentation away, only a line that is no tool's own can still be the block's.
    const belongs =
      /^\s/.test(text) ||
      section.block?.inName ||
      (record.format === 'text' && (section.block || section.fault)) ||
      (section.fault && PYTHON_ERROR.test(text));
    if (belongs) section.addText(text, record);
    else this.finish();
    return Boolean(belongs);
  }
}

/** A return that is printed as a dictionary. The pillar's tells of failure under `_errors`, a command's under `retcode`. */
class PrintedDictionary {
  /** `cmd.run_all` gives a PID, and salt-ssh, which could not start the job, gives none. */
  private hasPid = false;

  constructor(
    readonly heading: Heading,
    private readonly indent: number,
  ) {}

  /** The failure that a line shows, given the key on the line before. */
  faultAt(key: Heading | undefined, value: string): Pick<JobFault, 'type' | 'text'> | undefined {
    if (key?.indent !== this.indent) return undefined;
    const text = value.trim();
    this.hasPid ||= key.minion === 'pid';
    if (key.minion === '_errors' && text.startsWith('- ')) return { type: 'pillar', text: text.slice(2) };
    // salt/client/ssh, where it cannot parse what the host has printed
    if (key.minion === '_error') return { type: 'ssh', text };
    if (key.minion !== 'retcode' || !/^-?[1-9]\d{0,9}$/.test(text)) return undefined;
    return { type: 'failed', text: `${this.hasPid ? 'exit' : 'retcode'} ${text}` };
  }
}
