import type { RecordStart } from '../signatures';
import { Recent } from '../state/recent';
import type { Syntax } from '../syntax';
import { LIMITS } from '../text/limits';
import { MappedText } from '../text/mapped-text';
import { intern } from '../text/memo';
import { colour } from './colour';
import { type Layer, type Payload, type PayloadSink, WrapperState } from './wrapper';

/** What the outer wrappers of a line have said so far. */
type Context = Omit<Payload, 'text' | 'start'>;

interface SplitLine {
  readonly context: Context;
  readonly depth: number;
  readonly parts: MappedText[];
  length: number;
}

const UNWRAPPED: Context = Object.freeze({ source: '', stream: '', stamp: null });

/** A line as it was before a web page kept its spacing with no-break spaces, or a forum curled all its quotes. */
function retype(line: MappedText): MappedText {
  const { text } = line;
  const spaced = text.includes('\u00a0') ? line.replace(/\u00a0+/g, (spaces) => ' '.repeat(spaces.length)) : line;
  // Beside straight quotes, or inside a word such as a password, curly ones are the program's own.
  return text.includes('“') && !/"|\w“\w/.test(text) ? spaced.replace(/[“”]/g, () => '"') : spaced;
}

// <https://h:6443/api>     Slack also makes a link of a bare name:  <http://example.test|example.test>
const LINK_START = /<(?=https?:\/\/[^\s<>|]{1,2000}>)|<https?:\/\/[^\s<>|]{1,2000}\|(?=[^\s<>|]{1,2000}>)/;
const LINK_END = />(?<=<https?:\/\/[^\s<>]{1,4001}>)/;
const BRACKETS = new RegExp(`${LINK_START.source}|${LINK_END.source}`, 'g');

/** A line without the angle brackets that a chat program or mail put around its URLs. */
function withoutLinkBrackets(line: MappedText): MappedText {
  // The text column of a hexdump shows bytes.
  return line.text.includes('<http') && !line.text.endsWith('|') ? line.replace(BRACKETS, () => '') : line;
}

/** Lines of a file to payloads: takes off wrappers, outermost first, until a known record or plain text is left. */
export class Unwrapper {
  /** The names of the wrappers met so far. */
  readonly seen = new Set<string>();
  private readonly splitLines = new Recent<string, SplitLine>(LIMITS.openSources);
  private lastPrefix: { text: MappedText; readonly context: Context } | undefined = undefined;

  constructor(
    private readonly syntax: Syntax,
    private readonly sink: PayloadSink,
    readonly state: WrapperState = new WrapperState(),
    /** The last payload had a header. */
    private amongRecords: boolean = false,
  ) {}

  /** A split line waits for its next part. */
  get isJoining(): boolean {
    return this.splitLines.size > 0;
  }

  /** `plain` says that the line is known to have no escape byte, no link and nothing to `retype`. */
  addLine(line: MappedText, plain: boolean = false): void {
    const closing = this.state.heading === '' ? -1 : this.syntax.closingIn(line.text);
    if (closing >= 0) {
      this.closeSection(line, closing);
      return;
    }
    const start = plain && this.amongRecords ? this.syntax.signatures.startOf(line.text) : undefined;
    if (start) {
      this.lastPrefix = undefined;
      this.emit(line, UNWRAPPED, start);
      return;
    }
    const text = plain ? line : this.tidy(line);
    if (!this.addLikeLast(text, plain)) this.unwrap(text, UNWRAPPED, 0, text);
  }

  finish(): void {
    while (this.splitLines.size > 0) {
      for (const split of this.splitLines.values()) this.join(split);
    }
  }

  private tidy(line: MappedText): MappedText {
    const text = withoutLinkBrackets(line);
    if (text !== line) this.seen.add('chat-link');
    return retype(text);
  }

  private closeSection(line: MappedText, mark: number): void {
    if (mark > 0) this.unwrap(this.tidy(line.slice(0, mark)), UNWRAPPED, 0);
    this.emit(line.slice(mark), UNWRAPPED, undefined);
    this.state.heading = '';
  }

  /** A busy journal gives hundreds of lines a second the very same prefix, which need not be taken apart again. */
  private addLikeLast(line: MappedText, plain: boolean): boolean {
    const last = this.lastPrefix;
    if (!last || !this.amongRecords || !line.startsWith(last.text)) return false;
    const { length } = last.text.text;
    const text = line.slice(length);
    // The prefix is compared fastest with one in the same block.
    if (last.text.codesAt < 0) last.text = line.slice(0, length);
    const start = this.syntax.signatures.startOf(text.text);
    if (!start || (!plain && text.text.includes('\x1b')) || text.text.includes('#0')) return false;
    this.emit(text, last.context, start);
    return true;
  }

  /** `line` is the line of the file, for as long as all that came off it is a prefix. */
  private unwrap(text: MappedText, context: Context, depth: number, line?: MappedText): void {
    const start = this.syntax.signatures.startOf(text.text);
    if (depth > LIMITS.wrapperDepth) {
      this.emit(text, context, start);
    } else if (text.text === '') {
      this.emit(text, context, undefined);
    } else if (!start) {
      this.unwrapOther(text, context, depth, line);
    } else if (text.text.includes('\x1b')) {
      this.enter(colour.peel(text, this.state, this.syntax.signatures, this.syntax) ?? { text }, context, depth);
    } else if (!this.amongRecords && start.signature !== 'hexdump-row') {
      // A log collapsed onto one line stands among prose. Looking for that in every record would cost too much.
      this.emitLaidOut(text, context, start);
    } else {
      this.lastPrefix =
        line && depth > 0 ? { text: line.slice(0, line.text.length - text.text.length), context } : undefined;
      this.emit(text, context, start);
    }
  }

  private unwrapOther(text: MappedText, context: Context, depth: number, line: MappedText | undefined): void {
    for (const wrapper of this.syntax.wrappersFor(text.text)) {
      const layer = wrapper.peel(text, this.state, this.syntax.signatures, this.syntax);
      if (!layer) continue;
      this.seen.add(wrapper.name);
      this.enter(layer, context, depth, layer.prefixOnly ? line : undefined);
      return;
    }
    const heading = this.syntax.headingIn(text.text);
    if (heading) this.state.learnHeading(heading, text.line);
    this.emitLaidOut(text, context, undefined);
  }

  private enter(layer: Layer, outer: Context, depth: number, line?: MappedText): void {
    const context: Context = {
      source: layer.source ? intern(outer.source ? `${outer.source} ${layer.source}` : layer.source) : outer.source,
      stream: layer.stream ?? outer.stream,
      stamp: layer.stamp ?? outer.stamp,
    };
    if (layer.partial !== undefined && (layer.partial || this.isJoining)) this.addPart(layer, context, depth + 1);
    else if (layer.prefixOnly) this.unwrap(layer.text, context, depth + 1, line);
    else this.unwrapLines(layer.text, context, depth + 1);
  }

  private unwrapLines(text: MappedText, context: Context, depth: number): void {
    if (!text.text.includes('\n')) this.unwrap(text, context, depth);
    else for (const line of text.lines()) this.unwrap(line, context, depth);
  }

  private addPart({ text, partial }: Layer, context: Context, depth: number): void {
    const key = keyOf(context, depth);
    const split = this.splitLines.get(key) ?? { context, depth, parts: [], length: 0 };
    split.parts.push(text);
    split.length += text.text.length;
    const displaced = this.splitLines.set(key, split);
    if (displaced) this.join(displaced);
    if (!partial || split.length > LIMITS.lineBytes) this.join(split);
  }

  private join({ parts, context, depth }: SplitLine): void {
    this.splitLines.take(keyOf(context, depth));
    this.unwrapLines(MappedText.join(parts, ''), context, depth);
  }

  private emitLaidOut(text: MappedText, context: Context, start: RecordStart | undefined): void {
    const lines = this.state.inBlock ? undefined : this.syntax.layouts.layOut(text, start);
    if (!lines) {
      this.emit(text, context, start);
      return;
    }
    this.seen.add('collapsed');
    for (const line of lines) this.emit(line, context, this.syntax.signatures.startOf(line.text));
    this.amongRecords = false;
  }

  private emit(text: MappedText, { source, stream, stamp }: Context, start: RecordStart | undefined): void {
    const { state } = this;
    this.amongRecords = start !== undefined;
    if (start?.signature !== 'hexdump-row')
      state.inBlock = text.text.endsWith('=<') || (state.inBlock && text.text[0] === '\t');
    this.sink.addPayload({ text, source: source || state.heading, stream, stamp, start });
  }
}

function keyOf({ source, stream }: Context, depth: number): string {
  return `${depth} ${stream} ${source}`;
}
