import { Document, type Node, Pair, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { abridge } from '../../core/text/phrases';
import type { Decoded } from '../decoded';
import { notesOn } from '../path';
import type { Value } from '../value';
import {
  CUT_COMMENT,
  type EntryOrder,
  escapeInvisible,
  hasInvisible,
  indentedJson,
  shownEntries,
  sortedEntries,
} from './json';

export type Notation = 'yaml' | 'json';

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
