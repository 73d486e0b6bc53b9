// The short way to write known messages: one line for each wording, which is its own example.

import type { Level } from '../core/records/record';
import type { Excuse, KnownMessage, Milestone } from '../problems/known-message';
import { klog } from './examples';

const LEVELS = { I: 'info', W: 'warning', E: 'error' } as const satisfies Record<string, Level>;

/**
 * The highest level at which a message is logged, and how the message starts, in any case. Braces hold what varies, and
 * a last `$` says that nothing follows:  `W Container {4c1e9a} not found in pod's containers$`
 */
export type Sample = `${keyof typeof LEVELS} ${string}`;

/** Wordings of one meaning. `upstream` is where the program logs them, and is null for a turn of phrase of many. */
type Rows = (upstream: string | null, meaning: string, samples: readonly Sample[]) => KnownMessage[];

type Kind =
  { readonly kind: Excuse | 'data' | 'failure' } | { readonly kind: 'milestone'; readonly reached: Milestone };

const VARIES = /\{[^{}]*\}/;
const SPECIAL = /[\\^$.*+?()[\]|]/g;
const GAP = String.raw`[\s\S]{0,400}?`;

function patternOf(wording: string): RegExp {
  const exact = wording.endsWith('$');
  const parts = (exact ? wording.slice(0, -1) : wording).split(VARIES);
  const source = parts.filter(Boolean).map((part) => part.replace(SPECIAL, '\\$&'));
  return new RegExp(`${parts[0] ? '^' : ''}${source.join(GAP)}${exact ? String.raw`\s{0,4}$` : ''}`, 'i');
}

/** A log may escape quotes and backslashes. */
const BETWEEN_CUES = /\{[^{}]*\}|["\\$]/;
/** A longer cue is hardly rarer, and takes longer to index. */
const CUE_CHARACTERS = 16;

function cueOf(wording: string): string {
  const longest = wording.split(BETWEEN_CUES).reduce((a, b) => (b.length > a.length ? b : a));
  return longest.slice(-CUE_CHARACTERS).toLowerCase();
}

function levelOf(sample: Sample): Level {
  return sample.startsWith('E') ? LEVELS.E : sample.startsWith('W') ? LEVELS.W : LEVELS.I;
}

function rowsOf(kind: Kind): Rows {
  return (upstream, meaning, samples) =>
    samples.map((sample) => ({
      pattern: patternOf(sample.slice(2)),
      cue: cueOf(sample.slice(2)),
      example: klog(sample.charAt(0), sample.slice(2).replace(/[{}]|\$$/g, '')),
      upTo: levelOf(sample),
      meaning,
      ...(upstream === null ? {} : { upstream }),
      ...kind,
    }));
}

export const starting = rowsOf({ kind: 'milestone', reached: 'starting' });
/** All trouble of the run that ended before it is taken for over, so it must show that the program does its work. */
export const ready = rowsOf({ kind: 'milestone', reached: 'ready' });
/** All brief trouble soon after it is routine, so it must be logged on a signal alone, and never after a failure. */
export const stopping = rowsOf({ kind: 'milestone', reached: 'stopping' });
export const harmless = rowsOf({ kind: 'harmless' });
export const atStartUp = rowsOf({ kind: 'start-up' });
export const atShutdown = rowsOf({ kind: 'shutdown' });
export const passing = rowsOf({ kind: 'passing' });
export const optional = rowsOf({ kind: 'optional' });
export const data = rowsOf({ kind: 'data' });
export const failure = rowsOf({ kind: 'failure' });

/** The messages of one program, whose name goes before each `upstream`. */
export function tableOf(program: string, rows: readonly (KnownMessage | readonly KnownMessage[])[]): KnownMessage[] {
  return rows.flat().map((row) => (row.upstream ? { ...row, upstream: `${program}: ${row.upstream}` } : row));
}
