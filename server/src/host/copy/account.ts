// What a redacted copy holds and lacks, in words.

import { addTo } from '../../core/state/lists';
import { formatNumber, plural } from '../../core/text/phrases';
import type { Alias } from '../../features/redaction/aliases/aliases';
import { CAVEAT, describeCounts } from '../../features/redaction/redact';
import type { LeftOut } from './input';
import type { Account } from './redact-path';

const ALIASED_CAVEAT =
  'Read it before you share it: a name or a secret that nothing marks as one remains, and so do the lengths of both.';

function tally(kinds: readonly string[]): string {
  const byKind = new Map<string, string[]>();
  for (const kind of kinds) addTo(byKind, kind, kind);
  const sorted = [...byKind].sort(([, a], [, b]) => b.length - a.length);
  return sorted.map(([kind, { length }]) => `${kind} ×${formatNumber(length)}`).join(', ');
}

export function describeLeftOut({ path, why, detail }: LeftOut): string {
  return `Left out (${why}): ${path}${detail ? `: ${detail}` : ''}`;
}

/** Ends with what can remain. */
export function describeAliases(aliases: readonly Alias[] | undefined): string[] {
  if (!aliases) return [CAVEAT];
  const kinds = tally(aliases.map(({ kind }) => kind));
  return [
    kinds ? `Gave ${plural(aliases.length, 'alias', 'aliases')}: ${kinds}.` : 'Found nothing to give an alias.',
    ALIASED_CAVEAT,
  ];
}

export function describeAccount({ files, secrets, aliases, leftOut }: Account, output: string): string[] {
  const reasons = tally(leftOut.map(({ why }) => why));
  return [
    `Wrote ${plural(files, 'file')} to ${output}.`,
    reasons ? `Left out ${formatNumber(leftOut.length)}: ${reasons}.` : 'Left out nothing.',
    describeCounts(secrets),
    ...describeAliases(aliases),
  ];
}
