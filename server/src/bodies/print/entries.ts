import { compareText } from '../../core/state/sorted';
import type { Entry, Mapping } from '../value';

/** The entries that JSON has, in the order of the wire or of the Go struct. */
export function shownEntries({ entries }: Mapping): Entry[] {
  return entries.filter((entry) => !entry.omitted);
}

/** kubectl prints objects from maps, and so with sorted keys. Fields known by number go last. */
export function sortedEntries(mapping: Mapping): Entry[] {
  const rank = ({ key }: Entry): string => (/^\d{1,9}$/.test(key) ? `\uffff${key.padStart(9, '0')}` : key);
  const ranked = shownEntries(mapping).map((entry) => ({ entry, rank: rank(entry) }));
  return ranked.sort((a, b) => compareText(a.rank, b.rank)).map(({ entry }) => entry);
}

export type EntryOrder = (mapping: Mapping) => Entry[];

export const CUT_COMMENT = 'truncated here';
