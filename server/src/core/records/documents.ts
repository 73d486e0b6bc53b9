import type { MappedText } from '../text/mapped-text';
import { type Observer, reportInternalError } from '../trackers/observer';
import type { Payload, PayloadSink } from '../wrappers/wrapper';
import type { LogClock } from './clock';
import type { Claim, Format } from './format';
import type { RecordReader, RecordSink } from './record-reader';

/** Reads one document a line at a time, and keeps only what it needs of it. */
export interface DocumentReader {
  /** Returns whether the line is a part of the document. */
  add(line: MappedText): boolean;
  finish(): void;
}

export interface DocumentContext {
  readonly observer: Observer;
  /** The kinds of document that were recognised. */
  readonly formats: Set<string>;
  readonly clock: LogClock;
  readonly records: RecordSink;
}

interface DocumentStart {
  readonly text: string;
  /** The brackets that stood on lines of their own before it. */
  readonly brackets: string;
  /** How sure the open record is that the first of these lines continues it. */
  readonly claim: Claim;
}

/** Data that is saved beside logs or among them. It may be far too long for a record, and none of it is a message. */
export interface DocumentKind {
  /** Matches any line that `open` may accept. */
  readonly start: RegExp;
  open(start: DocumentStart, context: DocumentContext): DocumentReader | undefined;
}

/** Each line of a document is a record of its own, since it may expose a secret. */
export const DATA: Format = Object.freeze({
  name: 'data',
  family: 'data',
  verbatim: true,
  examples: [],
  open: () => undefined,
});

interface OpenDocument {
  readonly reader: DocumentReader;
  readonly source: string;
  /** It has no wrapper, so its lines need no unwrapping, and whatever they quote cannot be taken for one. */
  readonly bare: boolean;
}

const BRACKET = /^\s{0,12}[[{]\s{0,12}$/;
const MOST_BRACKETS = 2;
const ONE_LINE = /^\[?\{"/;
const DECORATED = /[\x1b\u00a0“]/;

/** Takes the lines of documents out of a log, and hands the others on. */
export class Documents implements PayloadSink {
  private open: OpenDocument | undefined = undefined;
  /** Brackets whose next line will tell what they open. */
  private readonly held: Payload[] = [];
  private line: MappedText | undefined = undefined;

  constructor(
    private readonly kinds: readonly DocumentKind[],
    private readonly records: RecordReader,
    private readonly context: DocumentContext,
  ) {}

  /** For each line of the file, before it is unwrapped. Returns whether that is the last to be done with it. */
  takeLine(text: MappedText, plain: boolean): boolean {
    this.line = text;
    const { open } = this;
    if (!open && text.text[0] !== '{' && text.text[0] !== '[') return false;
    if (!plain && DECORATED.test(text.text)) return false;
    const payload = { text, source: open?.source ?? '', stream: '', stamp: null, start: undefined };
    if (open?.bare && this.extend(payload)) return true;
    return !this.open && this.held.length === 0 && ONE_LINE.test(text.text) && this.start(payload);
  }

  addPayload(payload: Payload): void {
    if (this.open?.source === payload.source && this.extend(payload)) return;
    if (payload.start === undefined && (this.hold(payload) || this.start(payload))) return;
    if (this.held.length > 0) this.release();
    this.records.addPayload(payload);
  }

  finish(): void {
    this.release();
    this.close();
  }

  private hold(payload: Payload): boolean {
    if (!BRACKET.test(payload.text.text)) return false;
    if (this.held.length >= MOST_BRACKETS || this.held[0]?.source !== payload.source) this.release();
    if (this.records.claimOn(payload) === 'certain') return false;
    this.held.push(payload);
    return true;
  }

  private release(): void {
    for (const payload of this.held.splice(0)) this.records.addPayload(payload);
  }

  private start(payload: Payload): boolean {
    const { text, source } = payload;
    const kind = this.kinds.find(({ start }) => start.test(text.text));
    if (!kind) return false;
    if (this.held[0]?.source !== source) this.release();
    const brackets = this.held.map((held) => held.text.text.trim()).join('');
    const claim = this.records.claimOn(this.held[0] ?? payload);
    const reader = kind.open({ text: text.text, brackets, claim }, this.context);
    if (!reader) return false;
    this.close();
    this.open = { reader, source, bare: text === this.line };
    for (const part of [...this.held.splice(0), payload]) if (!this.extend(part)) this.records.addPayload(part);
    return true;
  }

  private extend(payload: Payload): boolean {
    try {
      if (this.open?.reader.add(payload.text)) {
        this.records.addWhole(DATA, payload);
        return true;
      }
    } catch (error) {
      reportInternalError(error, 'a document', this.context.observer);
    }
    this.close();
    return false;
  }

  private close(): void {
    const { open } = this;
    this.open = undefined;
    try {
      open?.reader.finish();
    } catch (error) {
      reportInternalError(error, 'a document', this.context.observer);
    }
  }
}
