import { DATA } from '../core/records/documents';
import type { LogRecord } from '../core/records/record';
import type { RecordSink } from '../core/records/record-reader';
import { fork } from '../core/state/fork';
import type { Syntax } from '../core/syntax';
import type { ByteSource } from '../core/text/byte-source';
import { BLOCK_BYTES } from '../core/text/codes';
import { type LineIndex, LineReader } from '../core/text/line-reader';
import { type LineSink, LineSplitter } from '../core/text/line-splitter';
import type { MappedText } from '../core/text/mapped-text';
import { Inventory, type ListFilter } from '../core/trackers/inventory';
import { Backlog } from '../core/trackers/observer';
import { MachineSections, outermostFirst } from '../core/trackers/section';
import { type Handling, Trackers } from '../core/trackers/tracker';
import type { Domain } from '../domains/domain';
import { DOMAINS } from '../domains/registry';
import { Profiler } from '../problems/profile/profiler';
import { Rulebook } from '../problems/rulebook';
import { DEFAULT_SETTINGS, type Settings } from '../problems/settings';
import type { KnownSecrets } from '../secrets/known';
import { type Analysis, BINARY_NOTE, listsOf } from './analysis';
import { engineOf, RecordStages } from './engine';
import { LineTable } from './line-table';
import type { Log } from './log';
import { ReadBack } from './read-back';
import { type Content, isAtLeast, NEUTRAL_FORMATS, Recognition } from './recognition';

export interface PassOptions {
  readonly settings?: Settings | undefined;
  readonly domains?: readonly Domain[];
  /** Where a bundle's layout says that this is a container's log, it is ours whatever it holds. */
  readonly path?: string;
  /** What a file must hold to be recognised. The default, `domain`, is for a file that the user has not asked about. */
  readonly needs?: Exclude<Content, 'none'>;
  /**
   * Each keeps more than the last. `problems`: these and the counts. `lists`: every request, body, job and jid too.
   * `lines`, the default: also the facts of each line, at 16 bytes a line, which reading records back needs.
   */
  readonly keep?: 'problems' | 'lists' | 'lines';
  /** For a caller that wants only some of the lists' items, so that its memory does not grow with the others. */
  readonly listFilter?: ListFilter;
  /** Whether to make the log's profile, which an overview or a comparison needs. */
  readonly profiles?: boolean | undefined;
}

/** A binary file shows itself by then. */
const SNIFFED_LINES = 20;
const NOT_TEXT = /\ufffd.{0,20}\ufffd|[\x01-\x08].{0,20}\ufffd/s;

/**
 * The one forward pass: bytes to lines to payloads to records, and those to the trackers and the rules. The three take
 * turns a block at a time. Their code together does not fit the processor's caches, so a record at a time is a sixth slower.
 */
export class Pass implements LineSink, RecordSink {
  private readonly splitter = new LineSplitter(this);
  private readonly syntax: Syntax;
  private readonly stages: RecordStages;
  private readonly inventory: Inventory;
  private readonly rulebook: Rulebook;
  private readonly trackers: Trackers;
  private readonly forTrackers = new Backlog<LogRecord>();
  private readonly forRules = new Backlog<{ readonly record: LogRecord; readonly handling: Handling }>();
  private readonly machines: MachineSections;
  private readonly table: LineTable | undefined;
  private readonly formats = new Set<string>();
  private latestFormat = '';
  private readonly recognition: Recognition;
  private readonly needs: Content;
  private binary = false;
  private skippedBytes = false;
  private damage: string | undefined = undefined;

  constructor({
    settings = DEFAULT_SETTINGS,
    domains = DOMAINS,
    keep = 'lines',
    listFilter,
    profiles,
    path = '',
    needs = 'domain',
  }: PassOptions = {}) {
    const engine = engineOf(domains);
    const { syntax, knowledge, signs, trackers } = engine;
    this.syntax = syntax;
    this.needs = needs;
    this.inventory = new Inventory(keep !== 'problems', listFilter);
    const profiler = profiles ? new Profiler(Object.freeze([...domains])) : undefined;
    // Frozen, so that snapshots share them.
    this.rulebook = new Rulebook(knowledge, Object.freeze({ ...settings }), profiler);
    this.stages = new RecordStages(engine, this, this.forTrackers);
    this.trackers = new Trackers(trackers, { observer: this.forRules, inventory: this.inventory });
    this.machines = new MachineSections(this.stages.unwrapper.state, this.inventory.sections);
    this.recognition = new Recognition(
      signs,
      domains.some((domain) => domain.originOf?.(path)?.subject),
    );
    this.table = keep === 'lines' ? new LineTable() : undefined;
  }

  push(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at += BLOCK_BYTES) {
      this.splitter.push(chunk.subarray(at, at + BLOCK_BYTES));
      this.drain();
    }
  }

  /** The result as if the log ended here. More can be pushed after it. */
  snapshot(): Analysis {
    return this.copy().finish().analysis;
  }

  /** The final result. It spares the snapshot's copy, and nothing can be pushed after it. */
  end(): Analysis {
    return this.finish().analysis;
  }

  /** A snapshot that can read its text back from the bytes that were pushed. */
  log(bytes: ByteSource): Log {
    const ended = this.copy();
    const { analysis, lines, secrets } = ended.finish();
    return new ReadBack(
      analysis,
      secrets,
      new LineReader(lines, bytes),
      ended.table ?? new LineTable(),
      this.syntax,
      ended.stages.unwrapper.state,
    );
  }

  addLine(line: MappedText, plain: boolean): void {
    if (line.line < SNIFFED_LINES && line.text.includes('\0')) this.binary = true;
    // An archive or a damaged log may yet hold text. Bytes that are none would only match something by chance.
    if (this.binary && this.recognition.content !== 'domain' && NOT_TEXT.test(line.text)) this.skippedBytes = true;
    else this.stages.rejoiner.addLine(line, plain);
  }

  addRecord(record: LogRecord): void {
    if (record.format !== this.latestFormat) {
      this.latestFormat = record.format;
      this.formats.add(record.format);
    }
    if (record.kind !== DATA) this.recognition.add(record);
    this.table?.add(record);
    if (this.rulebook.period?.holds(record) === false) return;
    this.machines.add(record);
    this.forTrackers.add(record);
  }

  note(text: string): void {
    this.forTrackers.note(text);
  }

  /** Says that part of the log is lost. */
  noteDamage(sentence: string): void {
    this.damage ??= sentence;
    this.rulebook.note(sentence);
  }

  private drain(): void {
    const { trackers, forRules, rulebook } = this;
    this.forTrackers.drain(forRules, (record) => forRules.add({ record, handling: trackers.add(record) }));
    forRules.drain(rulebook, ({ record, handling }) => rulebook.read(record, handling));
  }

  private copy(): this {
    for (const record of this.stages.reader.openRecords) this.table?.addOpen(record);
    return fork(this);
  }

  private finish(): { analysis: Analysis; lines: LineIndex; secrets: KnownSecrets } {
    const lines = this.splitter.finish();
    this.stages.finish();
    this.drain();
    this.trackers.finish();
    this.machines.finish();
    this.drain();
    const outputs = [...this.inventory.outputs, ...this.stages.documentFormats];
    const { matchedUserRule } = this.rulebook;
    // A runbook or a rule file beside the logs quotes what a team's rule matches, and is no log for that.
    const isTeamsLog = matchedUserRule && isAtLeast(this.recognition.content, this.needs);
    const content = outputs.length > 0 || isTeamsLog ? 'domain' : this.recognition.content;
    // A program's binary holds the texts of its errors.
    const recognised = this.skippedBytes ? content === 'domain' : matchedUserRule || isAtLeast(content, this.needs);
    if (recognised && this.stages.rejoiner.note) this.rulebook.note(this.stages.rejoiner.note);
    const inventory = recognised ? this.inventory : new Inventory(false);
    const formats = [...this.formats, ...outputs].filter((name) => !NEUTRAL_FORMATS.includes(name));
    const secrets = this.rulebook.exposedSecrets();
    const analysis: Analysis = {
      lineCount: lines.lineCount,
      recognised,
      content,
      damage: this.damage ?? this.splitter.damage,
      formats: recognised ? formats : [],
      wrappers: recognised ? [...this.stages.unwrapper.seen] : [],
      ...(recognised
        ? this.rulebook.finish(secrets)
        : {
            remarks: [],
            problems: [],
            muted: 0,
            successes: [],
            runs: [],
            changes: this.rulebook.changes.finish(secrets),
          }),
      counts: inventory.counts,
      ...listsOf(inventory, secrets),
      sections: inventory.sections.toArray().sort(outermostFirst),
      dated: this.stages.clock.dated,
      notes: !recognised && this.binary ? [BINARY_NOTE] : [...this.rulebook.notes],
    };
    return { analysis, lines, secrets };
  }
}
