// Programs word their errors in endless ways, but the innermost error comes from a small vocabulary.
import { memoised } from '../core/text/memo';
import { endsOf } from '../core/text/phrases';
import { plainWordsOf } from './template';

/**
 * - `persistent`: it stays until somebody acts: denied, missing, invalid, expired, exhausted, unsupported.
 * - `transient`: it may pass by itself: a timeout, a refusal, a reset, a conflict, a throttle.
 * - `consequence`: something else went wrong first: cancelled, interrupted, gave up waiting.
 */
export type ReasonClass = 'persistent' | 'transient' | 'consequence';

/** The innermost error of a message, whichever program words the rest. */
export interface Reason {
  readonly id: string;
  readonly class: ReasonClass;
  /** Healthy systems never meet it, so one occurrence counts, at any level and in any message. */
  readonly serious: boolean;
  /** What it means, and the next step. */
  readonly help: string;
}

/** An entry of the table of reasons. */
export interface ReasonSpec extends Omit<Reason, 'serious'> {
  readonly serious?: boolean;
  readonly regex: string;
  readonly examples?: readonly string[];
}

export interface FoundReason {
  readonly reason: Reason;
  /** The words that give it. */
  readonly phrase: string;
}

export type ReasonFinder = (text: string) => FoundReason | undefined;

/** An error starts with its context and ends with its reason. */
const READ_CHARACTERS = 2000;

/** The first entry that fits counts. A phrase within a name, such as the namespace `timeout-lab`, is no reason. */
export function reasonFinderOf(specs: readonly ReasonSpec[]): ReasonFinder {
  let table: readonly { readonly reason: Reason; readonly pattern: RegExp }[] | undefined;
  return memoised((whole) => {
    table ??= specs.map(({ id, class: kind, serious = false, help, regex }) => ({
      reason: Object.freeze({ id, class: kind, serious, help }),
      pattern: new RegExp(String.raw`(?<![\w/-])(?:${regex})(?:(?<=\W)|(?![\w=/-]))`, 'i'),
    }));
    const text = endsOf(whole, READ_CHARACTERS);
    for (const { reason, pattern } of table) {
      const phrase = pattern.exec(text)?.[0];
      if (phrase) return { reason, phrase };
    }
    return undefined;
  });
}

const FAILURE_WORDS =
  /fail|err(?:or|\b)|exception|unable|can ?not|n['’]t\b|\b(?:not?|never|too|down|dead|bad|lost|full|slow(?:ly)?)\b|den(?:y|ied)|refus|reject|timeout|missing|\bun(?:avail|health|reach|known|expect|match)|exceed|crash|kill|abort|conflict|wrong|broke|stuck|drop|exhaust|expir|empty|alarm|evict|block/i;

const ADVICE = /\b(?:do not|don't|should not|not recommended|not to|will be \w{1,20})\b/gi;

/** Whether a message says that something went wrong. Many a warning only advises, or tells what was done. */
export const statesFailure = (text: string): boolean => FAILURE_WORDS.test(text.replace(ADVICE, ''));

const LEAST_WORDS = 3;

/**
 * The innermost error of a chain that says enough to tell one failure from another, with all that it wraps. Any failure
 * can end in a bare reason, so to share one shows nothing.
 */
export function innermostOf(chain: readonly string[], reasonIn: ReasonFinder): string | null {
  const index = chain.findLastIndex((link) => {
    const words = plainWordsOf(link).length;
    if (words < LEAST_WORDS) return false;
    const found = reasonIn(link);
    return !found || found.reason.serious || words - plainWordsOf(found.phrase).length >= LEAST_WORDS - 1;
  });
  return index < 0 ? null : chain.slice(index).join(': ');
}
