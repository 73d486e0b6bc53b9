import type { Claim, Format } from '../../../core/records/format';
import { levelNamed } from '../../../core/records/record';
import { JsonRecord, TextRecord } from '../../../core/records/text-record';
import { jsonMembers, type ValueSpan, valueText } from '../../../core/text/json-members';
import type { MappedText } from '../../../core/text/mapped-text';
import type { Payload } from '../../../core/wrappers/wrapper';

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

// Beside the usual names: zap's in development, hclog's, .NET's, Python's, MongoDB's and structlog's
export const LEVEL_KEYS = [
  'level',
  'severity',
  'log.level',
  'L',
  'lvl',
  '@level',
  'LogLevel',
  'log_level',
  'levelname',
  's',
];
const MESSAGE_KEYS = ['msg', 'message', 'M', '@message', 'Message', 'event', 'error'];

/** One object with a level and a message: etcd, most operators, many applications. */
export const levelledJson: Format = {
  name: 'json',
  family: 'output',
  examples: [
    ['{"level":"warn","ts":"2026-12-25T03:59:46.247286Z","logger":"etcd-client","msg":"retrying"}', 'warning'],
    ['{"level":"FINE","message":"all well"}', 'debug'],
    ['{"L":"ERROR","T":"2026-12-25T03:59:46.247Z","M":"zap in development"}', 'error'],
    ['{"ts":1739279140.5,"logger":"setup","msg":"starting","level":"info"}', 'info'],
    ['{"severity":"ERROR","message":"no quorum"}', 'error'],
    ['{"level":50,"time":1739279140500,"msg":"pino counts its levels"}', 'error'],
    ['{"msg":"no level","error":"no quorum"}', 'error'],
    ['{"caller":"main.go:7","msg":"no level and no error"}', 'info'],
    ['{"@level":"warn","@message":"sealed"}', 'warning'],
    ['{"t":{"$date":"2026-12-25T03:59:46.247Z"},"s":"F","c":"STORAGE","msg":"no journal"}', 'fatal'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (!text.startsWith('{')) return undefined;
    const members = jsonMembers(text);
    const firstOf = (keys: readonly string[]): ValueSpan | undefined =>
      members.get(keys.find((key) => members.has(key)) ?? '');
    const error = firstOf(['error', 'err']);
    // go-kit need not give a level.
    const implied = error?.quoted && error.end > error.start ? 'error' : members.has('caller') ? 'info' : undefined;
    const level = valueText(text, firstOf(LEVEL_KEYS)) ?? implied;
    const message = firstOf(MESSAGE_KEYS);
    return level && message ? new JsonRecord(levelledJson, payload, levelNamed(level), members, message) : undefined;
  },
};
