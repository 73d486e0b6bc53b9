import type { Claim, Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';
import type { MappedText } from '../../../core/text/mapped-text';
import type { Payload } from '../../../core/wrappers/payload';

const JSON_LINE = /^\s*(?:["{}[\]\d-]|true|false|null)/;
//     "web01": {
const MEMBER_START = /^\s{1,8}"[^"]{1,255}": \{$/;
/** Past this, the states of a fleet (`salt --out=json --static`) go on in a new record at the next minion. */
const PART_LINES = 10_000;
const STATE_KEY = '_|-';

class DocumentRecord extends TextRecord {
  private depth = this.payload.text.text.trimEnd().endsWith('{') ? 1 : 0;
  private holdsStates = false;

  override nextPart(payload: Payload): TextRecord | undefined {
    const isDue = this.depth === 1 && this.holdsStates && this.lines.length >= PART_LINES;
    if (!isDue || !MEMBER_START.test(payload.text.text)) return undefined;
    const part = new DocumentRecord(jsonDocument, payload, 'none');
    part.depth = 2;
    return part;
  }

  override claim(text: string): Claim {
    return this.depth > 0 && JSON_LINE.test(text) ? 'certain' : 'no';
  }

  /** Printers put each bracket that spans lines at the end or the start of one, so indentation is not needed. */
  override append(line: MappedText): void {
    super.append(line);
    const text = line.text.trim();
    this.holdsStates ||= this.depth === 2 && text.includes(STATE_KEY);
    if (text.endsWith('{') || text.endsWith('[')) this.depth++;
    if (text.startsWith('}') || text.startsWith(']')) this.depth--;
  }
}

/** Indented JSON as a command prints it: `salt --out=json`, `salt-run state.event`, `kubectl -o json`. */
export const jsonDocument: Format = {
  name: 'json-document',
  family: 'output',
  verbatim: true,
  examples: [
    ['{\n    "web01": {\n        "a": [\n            1\n        ]\n    }\n}', 'none'],
    ['salt/job/20261225035251605157/new\t{"fun": "test.ping"}', 'none'],
  ],
  open(payload, { phrases }) {
    const { text } = payload.text;
    const isDocument = text.trimEnd() === '{' || phrases.documents.test(text);
    return isDocument ? new DocumentRecord(jsonDocument, payload, 'none') : undefined;
  },
};
