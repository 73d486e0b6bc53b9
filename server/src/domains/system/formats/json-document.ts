import type { Claim, Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';
import type { MappedText } from '../../../core/text/mapped-text';

const JSON_LINE = /^\s*(?:["{}[\]\d-]|true|false|null)/;

class DocumentRecord extends TextRecord {
  private depth = this.payload.text.text.trimEnd().endsWith('{') ? 1 : 0;

  override claim(text: string): Claim {
    return this.depth > 0 && JSON_LINE.test(text) ? 'certain' : 'no';
  }

  /** Printers put each bracket that spans lines at the end or the start of one, so indentation is not needed. */
  override append(line: MappedText): void {
    super.append(line);
    const text = line.text.trim();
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
