import { abridge } from '../../core/text/phrases';
import type { Decoded } from '../decoded';
import { notesOn } from '../notes';
import { shownEntries, sortedEntries } from './entries';
import { indentedJson } from './json';
import { yamlOf } from './yaml';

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
