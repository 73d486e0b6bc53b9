import { MappedText } from '../core/text/mapped-text';
import { findInCommands } from './commands';
import { endOfLine, endOfQuoted, matchAt } from './extent';
import { NAME_PARTS } from './key-names';
import { findEncodedObjects, findLongWords, findPrivateKeys } from './long-words';
import { findManifestSecrets } from './manifests';
import { findNearby } from './nearby';
import { findInOutputs } from './outputs';
import { findPairs } from './pairs';
import { cued, endOf, type Find, merge, Search, type Secret } from './search';
import { findShapes } from './shapes';

/** In lower case, one of these occurs in any text in which `findSecrets` finds something. */
export const SECRET_CUES: readonly string[] = [
  ...['bearer ', 'basic ', 'negotiate ', 'eyjhb', 'eyj0e', 'eyjra', 'private key', 'static key'],
  ...NAME_PARTS.certain,
  ...['tp://', 'ps://', 'ql://', 'es://', 'qp://', 'is://', 'db://'],
];

// "old" -> "new"
const CHANGES_TO = /(?<quote>\\{0,7}") [-=]> \k<quote>/y;
/** How many layers of escapes and base64 are taken off. */
const MOST_LAYERS = 4;

/** The secrets in plain text that are beyond doubt, in order and without overlaps. */
export function findSecrets(text: string): Secret[] {
  const search = new Search(text);
  return merge([...findPrivateKeys(text), ...findShapes(search, 'certain'), ...findPairs(search, 'certain')]);
}

/** The same with the doubtful ones: to mask too much costs less than to raise a false alarm. */
export function findLikelySecrets(text: string): Secret[] {
  return findUnder(0, text);
}

function findUnder(layers: number, text: string): Secret[] {
  const findDeeper: Find = (inner) => (layers < MOST_LAYERS ? findUnder(layers + 1, inner) : []);
  const search = new Search(text);
  const found = merge([
    ...findManifestSecrets(search),
    ...findPrivateKeys(text),
    ...findShapes(search, 'likely'),
    ...findPairs(search, 'likely'),
    ...findInCommands(search),
    ...findInOutputs(search),
    ...findNearby(search),
    ...findEncodedObjects(search),
    ...findEscaped(search, findDeeper),
    ...findLongWords(text, findDeeper),
  ]);
  return merge([...found, ...found.flatMap((secret) => successorOf(secret, text))]);
}

/** A plan shows a change as the old value and the new. */
function successorOf({ end, what }: Secret, text: string): Secret[] {
  const arrow = matchAt(CHANGES_TO, text, end);
  if (!arrow) return [];
  const start = endOf(arrow);
  return [{ start, end: endOfQuoted(text, start, arrow.groups?.quote ?? '"'), what }];
}

/** A way of writing text that hides its structure from the other finders. */
interface Escaping {
  /** Shows that a line has it. */
  readonly sign: string;
  readonly escapes: RegExp;
  readonly plain: (written: string) => string;
}

const ENTITIES: Readonly<Record<string, string>> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };
const BACKSLASHED: Readonly<Record<string, string>> = { n: '\n', r: ' ', t: '\t' };
const ofHex = (digits: string): string => String.fromCharCode(Number.parseInt(digits, 16));

const ESCAPINGS: readonly Escaping[] = [
  // Colour codes, which may stand inside a pair
  { sign: String.raw`\x1b\[`, escapes: /\x1b\[[\d;]{0,32}[mK]/g, plain: () => '' },
  // A file or a command's output in a string. The quotes around the string end its first and last lines.
  {
    sign: String.raw`\\(?:[nt]|u00[1-3]|x[12])`,
    escapes:
      /\\(?:u[\da-f]{4}|x[\da-f]{2}|[nrt"'\\/])|"|'(?<=[:,] u?'|[=[(]')(?=[^']{0,4096}\\n)|'(?=[,})\]])(?<=\\n[^']{0,4096}')/gi,
    plain: (written) => {
      if (written.length === 1) return '\n';
      return written.length > 2 ? ofHex(written.slice(2)) : (BACKSLASHED[written.charAt(1)] ?? written.charAt(1));
    },
  },
  // rsyslog: #012
  { sign: '#012', escapes: /#01[125]/g, plain: (written) => (written === '#012' ? '\n' : ' ') },
  // HTML and XML: &quot;  &#39;
  {
    sign: '&(?:quot|lt|#3[49]|#x2[27]);',
    escapes: /&(?:quot|apos|lt|gt|amp|#\d{2,3}|#x[\da-f]{2});/gi,
    plain: (written) => {
      const name = written.slice(1, -1).toLowerCase();
      return ENTITIES[name] ?? String.fromCharCode(Number(name.replace('#x', '0x').replace('#', '')));
    },
  },
  // A URL, as in the query of kubectl exec: command=mysql&command=-phunter2
  {
    sign: '%(?:3[ADad]|2[02])|&command=',
    escapes: /%[\da-f]{2}|&command=|&(?=container=|std)/gi,
    plain: (written) => (written.startsWith('&') ? ' ' : ofHex(written.slice(1))),
  },
  // CSV: ""password"":""x""
  { sign: String.raw`""\w{1,64}""`, escapes: /""/g, plain: () => '"' },
];

const SIGN = cued(
  ['\x1b[', '\\', '#012', '&', '%2', '%3', '""'],
  new RegExp(ESCAPINGS.map(({ sign }) => `(${sign})`).join('|'), 'y'),
);

/** What `find` finds in the lines that are escaped, once one layer is taken off. */
function findEscaped(search: Search, find: Find): Secret[] {
  const { text } = search;
  const lines: MappedText[] = [];
  for (let sign = search.first(SIGN, 0); sign; ) {
    const [start, end] = [text.lastIndexOf('\n', sign.index) + 1, endOfLine(text, sign.index)];
    const escaping = ESCAPINGS[sign.slice(1).findIndex(Boolean)];
    // All of the text counts as one line, so that a column is an offset.
    if (escaping)
      lines.push(new MappedText(text.slice(start, end), 0, start).replace(escaping.escapes, escaping.plain));
    sign = search.first(SIGN, end);
  }
  if (lines.length === 0) return [];
  const plain = MappedText.join(lines, '\n');
  const place = (offset: number): number => plain.positionAt(offset).character;
  return find(plain.text).map((secret) => ({ ...secret, start: place(secret.start), end: place(secret.end) }));
}
