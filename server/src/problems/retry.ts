import type { LogRecord } from '../core/records/record';
import { parseGoDuration } from '../core/text/duration';
import { memoised } from '../core/text/memo';
import { LiteralPrefilter } from './cues';
import { cuesOf } from './cues-of';

export const RETRY = new RegExp(
  String.raw`(?<![\w/=-]|not |n't |no |never |checking |need to |[Ss]kipping )(?:${[
    String.raw`(?:will|going to|may|shall|to) (?:be )?(?:retry|retried|re-?try|re-run|reconnect|try again|wait for \d+ seconds)(?! (?:if|on \w{0,30} ?(?:error|failure)))`,
    String.raw`re-?trying|retry (?:in|after|later|again|attempt|#?\d)[\w.]*|retry(?=: )|before (?:the )?(?:next )?(?:retry(?:ing)?|attempt)|next (?:retry|attempt|try) (?:in|at|after)|no retries permitted`,
    're-?(?:en)?queu(?:e|ed|ing|eing)|reconnecting|too many requests|(?<=, )waiting\\.{3}|(?:sleeping|waiting) (?:for )?\\d[\\w.]*(?: seconds)? before|trying again|try again in',
    String.raw`backing[ -]off|back-?off (?:\d[\w.]*|pulling|restarting|for|of|until)|try \d+ of \d+|failed \(attempt \d+(?: of |/)\d+`,
  ].join('|')})(?![\w=-]|"?: ?(?:false|0)\b| (?:is )?disabled)`,
  'i',
);

// Retrying in 30 seconds     Waiting 10 seconds before retry     (durationBeforeRetry 32s)     back-off 2m40s
const DELAY =
  /(?:(?:try|attempt|retrying|retried|again|re-run|reconnect\w{0,3}|queu\w{1,4}|off)\b[^.;"]{0,30}?\b(?:in|after|for)|will wait for|Waiting|sleeping(?: for)?|BeforeRetry|back-?off|Retry-After):? (?<amount>\d[\d.]{0,20})(?:(?<go>[a-zµ][\d.a-zµ]{0,30})| (?<unit>milli|ms\b|sec|s\b|min))/i;
const DELAY_KEYS = ['delay', 'interval', 'retryAfter', 'requeueAfter', 'backoff', 'retryIn', 'after'];

const cues = new LiteralPrefilter([cuesOf(RETRY) ?? []]);

export const speaksOfRetry = memoised((text) => cues.ownersIn(text).length > 0 && RETRY.test(text));

/** In seconds. Undefined where the words give no wait, and null where they give one that is no duration. */
const delayInWords = memoised((text): number | null | undefined => {
  const { amount, go, unit } = DELAY.exec(text)?.groups ?? {};
  if (!amount) return undefined;
  if (unit) return Number(amount) * (/^(?:mil|ms)/i.test(unit) ? 0.001 : /^min/i.test(unit) ? 60 : 1);
  return secondsIn(amount + go) ?? null;
});

function secondsIn(duration: string | undefined): number | undefined {
  const ms = duration ? parseGoDuration(duration) : null;
  return ms === null ? undefined : ms / 1000;
}

/** The wait that a message announces, in seconds: in its words, or in a field of its record. */
export function delayIn(text: string, record?: LogRecord): number | undefined {
  const said = delayInWords(text);
  if (said !== undefined || !record) return said ?? undefined;
  return secondsIn(DELAY_KEYS.map((key) => record.field(key)).find(Boolean));
}
