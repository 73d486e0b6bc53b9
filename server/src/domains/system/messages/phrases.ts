import type { KnownMessage } from '../../../problems/known-message';
import { klog } from '../../examples';

/** Turns of phrase that mean the same in any program. */
export const PHRASES: readonly KnownMessage[] = [
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /[Dd]eprecat/,
    example: klog('W', 'The flag --port has been deprecated'),
    meaning: 'Something still works, but will be removed in a later release.',
  },
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /\bis disabled$/,
    example: klog('W', '"route" is disabled'),
    meaning: 'A feature is turned off.',
  },
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /^Warning: Permanently added/,
    example: "Warning: Permanently added 'n1' to the list of known hosts.",
    meaning: 'SSH has met this host for the first time.',
  },
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /apt does not have a stable/,
    example: 'WARNING: apt does not have a stable CLI interface.',
    meaning: 'apt says so whenever a script calls it.',
  },
  {
    kind: 'harmless',
    upTo: 'info',
    pattern: /(?:error|err|failed)[:=]? ?(?:<nil>|nil|null|0|false|\[\]|"")(?!\w)/,
    example: klog('I', 'Sync failed: 0'),
    meaning: 'The error is empty.',
  },
  {
    kind: 'harmless',
    upTo: 'info',
    pattern: /\b(?:[Ss]kipping(?! pod sync)|[Ii]gnoring|[Ff]alling back)\b/,
    example: klog('I', 'Failed to read the cache, ignoring'),
    meaning: 'The program says that it can do without.',
  },
  {
    kind: 'optional',
    upTo: 'warning',
    pattern: /[,.;] (?:[Ii]gnoring|[Ff]alling back|[Uu]sing (?:the )?default)/,
    example: klog('W', 'No settings were found. Using defaults.'),
    meaning: 'The program says that it goes on without.',
  },
];
