// Every kind names its own conditions and phases, but from a small set of words, which show what status is bad.

import type { Evidence } from '../../../core/trackers/evidence';

/** A condition, such as `Ready False`. A phase or a health is taken for a condition that is True: `Degraded True`. */
export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message: string;
  readonly evidence: Evidence;
  readonly isPhase?: boolean;
}

/** `waiting`: it is on its way to another phase. `idle`: it has ended or was stopped, and so need not be ready. */
type Meaning = 'good' | 'bad' | 'waiting' | 'idle' | 'neutral' | 'unknown';

const anyWord = (words: string): RegExp => new RegExp(String.raw`\b(?:${words})\b`);

const NEGATION = anyWord('no|not|non');
/** Good when true, as the last word of a type. */
const POSITIVE = new RegExp(
  String.raw`\b(?:ready|available|healthy|synced|in sync|succeeded|success(?:ful)?|established|accepted|programmed|` +
    'reconciled|installed|deployed|initialized|provisioned|admitted|valid|connected|attached|found|resolved(?: refs)?|' +
    'ready ?to ?use|able to scale|scaling active|pod scheduled|(?<=^no )(?:endpoints|address))$',
);
const NEGATIVE = anyWord(
  'fail(?:ed|ure|ing)?|err(?:ors?|ored)?|fatal|degraded|stalled|stuck|faulted|broken|lost|missing|invalid|expired|' +
    'denied|rejected|conflict(?:ed|s)?|un(?:available|healthy|ready|reachable|schedulable)|disconnected|offline|out of|' +
    'timed out|back ?off|warn(?:ing)?|pressure|problem|deadlock|frequent|corrupt|shutdown|remaining|read ?only .{0,20}filesystem',
);
const GOOD_PHASE = anyWord(
  'running|active|bound|healthy|green|ok|online|enabled|current|approved|issued|created|applied',
);
// Elasticsearch gives its health as a colour.
const BAD_PHASE = /^(?:red|yellow|down|dead|critical|aborted|evicted|crashed)$/;
const WAITING_PHASE = anyWord(
  'pending|new|waiting|progressing|in progress|provisioning|creating|initializing|installing|starting|deleting|terminating',
);
const IDLE = /^(?:completed?|succeeded|finished|stopped|suspended|paused|hibernated|released|superseded|skipped)$/;
const NEUTRAL = anyWord('progressing|reconciling|upgradeable|issuing|updating|updated|allowed|limited|active');
const SUMMARY = /^(?:ready|available|succeeded|healthy|programmed)$/;
const FAILURE = anyWord(
  'fail(?:ed|ure|ing|s)?|err(?:ors?|ored)?|invalid|not found|denied|forbidden|refused|exceeded|timeout|timed out|unable|cannot',
);
const UNDER_WAY = anyWord('progressing|reconciling|pending|creating|provisioning|issuing|waiting|does not exist');
/** A condition that is false for one of these reasons is as its owner wants it. */
const ON_PURPOSE = anyWord('completed|disabled|suspended|paused|not required|scaled to zero');
/** It works for all that, or it is not known that it does not. */
const MINOR = anyWord('warn(?:ing)?|yellow|out of sync|able to scale|scaling active|remaining|endpoints|address');

/** `ReplicaFailure` and `HEALTH_WARN` as lower-case words. */
function wordsOf(name: string): string {
  return name
    .slice(0, 300)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_-]/g, ' ')
    .toLowerCase();
}

/** The status that is good, where the type implies one. */
function goodStatusOf(words: string): 'True' | 'False' | undefined {
  const isPositive = POSITIVE.test(words);
  if (!isPositive && !NEGATIVE.test(words)) return undefined;
  return isPositive === NEGATION.test(words) ? 'False' : 'True';
}

/** `NoErrors` names none. */
const namesFailure = (words: string): boolean => FAILURE.test(words) && !/\bno (?:\w+ )?(?:err|fail)/.test(words);

/** Whether its reason, or without one its message, names a failure. */
export const statesFailure = ({ reason, message }: Condition): boolean => namesFailure(wordsOf(reason || message));

/** A phase may be a sentence, whose last word misleads: `Waiting for the pods to be ready`. */
function meaningOfPhase(words: string): Meaning {
  if (IDLE.test(words)) return 'idle';
  if (namesFailure(words) || BAD_PHASE.test(words)) return 'bad';
  if (WAITING_PHASE.test(words)) return 'waiting';
  const good = goodStatusOf(words);
  if (good) return good === 'True' ? 'good' : 'bad';
  if (!GOOD_PHASE.test(words)) return 'unknown';
  return NEGATION.test(words) ? 'bad' : 'good';
}

export function meaningOf(condition: Condition): Meaning {
  const { type, status, reason, isPhase } = condition;
  const words = wordsOf(type);
  if (isPhase) return meaningOfPhase(words);
  // A volume that is released is idle, and a Helm release is in use.
  if (status === 'True' && IDLE.test(words) && words !== 'released') return 'idle';
  const good = goodStatusOf(words);
  if (status === good) return 'good';
  if (good === 'False') return status === 'True' ? 'bad' : 'neutral';
  if (status !== 'True' && statesFailure(condition)) return 'bad';
  // Tekton's runs have `Succeeded Unknown` for as long as they run.
  if (words === 'succeeded' && status === 'Unknown') return 'neutral';
  if (good) return ON_PURPOSE.test(wordsOf(reason)) ? 'neutral' : 'bad';
  return NEUTRAL.test(words) || IDLE.test(words) ? 'neutral' : 'unknown';
}

/** Whether it speaks for the whole object. */
export const isSummary = ({ type, isPhase }: Condition): boolean => !isPhase && SUMMARY.test(wordsOf(type));

/** Whether it says that the object does not work, and not only that it is not there yet. */
export function isSevere(condition: Condition): boolean {
  const { type, status, reason, message } = condition;
  if (MINOR.test(wordsOf(type))) return false;
  if (status === 'True' || statesFailure(condition)) return true;
  return status === 'False' && isSummary(condition) && !UNDER_WAY.test(wordsOf(reason || message));
}

/** The bad conditions that count. On a healthy or idle object, a false condition counts only if it has failed. */
export function failuresAmong(conditions: readonly Condition[]): Condition[] {
  const isIdle = conditions.some((one) => meaningOf(one) === 'idle');
  const isHealthy = conditions.some((one) => isSummary(one) && meaningOf(one) === 'good');
  return conditions.filter((one) => {
    if (meaningOf(one) !== 'bad') return false;
    if (one.status === 'True' || !(isIdle || (isHealthy && !isSummary(one)))) return true;
    return statesFailure(one) && (one.type === 'Progressing' || goodStatusOf(wordsOf(one.type)) !== undefined);
  });
}
