import { Document, type Node, Pair, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { compareText } from '../core/state/sorted';
import { abridge } from '../core/text/phrases';
import { type Decoded, notesOn } from './decoded';
import type { Entry, Mapping, Value } from './value';

type Notation = 'yaml' | 'json';

const LONGEST_COMMENT = 400;

/** A body for a person to read, under comments that give its heading and what is wrong with it. */
export function printDocument(decoded: Decoded, notation: Notation, heading?: string): string {
  // Go prints a struct's fields in the order of their declaration, which says more than the alphabet.
  const order = decoded.encoding === 'go' ? shownEntries : sortedEntries;
  const comments = [...(heading ? [heading] : []), ...notesOn(decoded)]
    .map((line) => `${notation === 'yaml' ? '#' : '//'} ${abridge(line, LONGEST_COMMENT)}\n`)
    .join('');
  if (notation === 'yaml') return comments + decoded.objects.map((object) => yamlOf(object, order)).join('---\n');
  return comments + decoded.objects.map((object) => indentedJson(object, order)).join('');
}

/** As `kubectl -o yaml` prints it, but that long strings are not folded. A comment marks the place of a cut. */
function yamlOf(root: Value, order: EntryOrder): string {
  // kubectl reads and writes YAML 1.1, in which `on`, `y` and a timestamp need quotes to stay strings.
  const document = new Document(undefined, { compat: 'yaml-1.1' });
  document.contents = nodeOf(root, order);
  return escapeInvisible(document.toString({ indentSeq: false, lineWidth: 0, doubleQuotedAsJSON: true }));
}

function nodeOf(value: Value, order: EntryOrder): Node {
  if (value.type === 'scalar') return marked(scalarOf(value.cut ? `${value.value}…` : value.value), value.cut);
  if (value.type === 'list') {
    const sequence = new YAMLSeq();
    sequence.items = value.items.map((item) => nodeOf(item, order));
    return marked(sequence, value.cut && !value.items.at(-1)?.cut);
  }
  const map = new YAMLMap();
  map.items = order(value).map((entry) => new Pair(scalarOf(entry.key), nodeOf(entry.value, order)));
  return marked(map, value.cut && !value.entries.some((entry) => entry.value.cut));
}

function scalarOf(value: unknown): Scalar {
  const node = new Scalar(value);
  // Plain, `<<` would merge and a byte order mark would be dropped.
  if (typeof value === 'string' && (hasInvisible(value) || /^<<$|\ufeff/.test(value))) node.type = Scalar.QUOTE_DOUBLE;
  return node;
}

function marked(node: Node, cut: boolean): Node {
  if (cut) node.comment = ` ${CUT_COMMENT}`;
  return node;
}

// Controls can drive a terminal, and direction marks can disguise what is written. JSON and YAML escape them alike.
const INVISIBLE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

function hasInvisible(text: string): boolean {
  return text.search(INVISIBLE) >= 0;
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** For text in which such characters occur only inside double quotes. */
export function escapeInvisible(text: string): string {
  return text.replace(INVISIBLE, unicodeEscape);
}

/** The entries that JSON has, in the order of the wire or of the Go struct. */
export function shownEntries({ entries }: Mapping): Entry[] {
  return entries.filter((entry) => !entry.omitted);
}

/** kubectl prints objects from maps, and so with sorted keys. Fields known by number go last. */
function sortedEntries(mapping: Mapping): Entry[] {
  const rank = ({ key }: Entry): string => (/^\d{1,9}$/.test(key) ? `\uffff${key.padStart(9, '0')}` : key);
  const ranked = shownEntries(mapping).map((entry) => ({ entry, rank: rank(entry) }));
  return ranked.sort((a, b) => compareText(a.rank, b.rank)).map(({ entry }) => entry);
}

type EntryOrder = (mapping: Mapping) => Entry[];

const CUT_COMMENT = 'truncated here';

const INDENT = '    ';

function literal({ value }: { readonly value: unknown }): string {
  return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}

/** One line, as the API server writes it. A program may read it, so a value that is cut is left out. */
export function compactJson(root: Value): string {
  function write(value: Value): string | undefined {
    if (value.type === 'scalar') return value.cut ? undefined : literal(value);
    const parts =
      value.type === 'list'
        ? value.items.flatMap((item) => write(item) ?? [])
        : shownEntries(value).flatMap(({ key, value: member }) => {
            const written = write(member);
            return written === undefined ? [] : `${JSON.stringify(key)}:${written}`;
          });
    if (value.cut && parts.length === 0) return undefined;
    return value.type === 'list' ? `[${parts.join(',')}]` : `{${parts.join(',')}}`;
  }
  return escapeInvisible(write(root) ?? '{}').replace(/[<>&]/g, unicodeEscape);
}

/** Indented as by `kubectl -o json`, for a person: a comment marks the place of a cut. */
function indentedJson(root: Value, order: EntryOrder): string {
  const lines: string[] = [];
  function write(value: Value, indent: string, label: string, comma: string): void {
    if (value.type === 'scalar') {
      const line = `${indent}${label}${literal(value.cut ? { value: `${value.value}…` } : value)}${comma}`;
      lines.push(value.cut ? `${line} // ${CUT_COMMENT}` : line);
      return;
    }
    const [open, close] = value.type === 'list' ? '[]' : '{}';
    const members =
      value.type === 'list'
        ? value.items.map((item) => ({ label: '', value: item }))
        : order(value).map((entry) => ({ label: `${JSON.stringify(entry.key)}: `, value: entry.value }));
    if (members.length === 0 && !value.cut) {
      lines.push(`${indent}${label}${open}${close}${comma}`);
      return;
    }
    lines.push(`${indent}${label}${open}`);
    for (const [index, member] of members.entries()) {
      write(member.value, indent + INDENT, member.label, index < members.length - 1 ? ',' : '');
    }
    if (value.cut && !members.some((member) => member.value.cut)) lines.push(`${indent}${INDENT}// ${CUT_COMMENT}`);
    lines.push(`${indent}${close}${comma}`);
  }
  write(root, '', '', '');
  return `${escapeInvisible(lines.join('\n'))}\n`;
}
