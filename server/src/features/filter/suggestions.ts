import type { Log } from '../../analysis/log';
import { detach } from '../../core/text/detach';
import { abridge } from '../../core/text/phrases';
import { termText } from '../../protocol/query-text';
import type { MistakeInQuery, Suggestion } from '../../protocol/views';
import { jobName, joinFacts } from '../labels';
import type { Pace } from '../pace';
import { allMentions, everyValueOf } from './mentions';
import { parseQuery } from './parse';
import { QueryMistake } from './query';
import { FIELDS } from './terms';

const MOST_SUGGESTED = 50;
const MOST_VALUES = 20_000;
const LEVELS = ['error', 'warning', 'info', 'fatal'];
/** A word that is begun without a field is looked for among these. */
const UNASKED_FIELDS = ['pod', 'jid', 'code'];
const SHORTEST_UNASKED = 2;
// The end of   level:error -pod:we   or of   (sta
const BEGUN = /^(?<not>-?)(?:(?<field>[a-z]{1,40}):)?(?<value>[^"]{0,400})$/;

/** Each value with what is to be said of it. */
type Values = ReadonlyMap<string, string>;

const known = new WeakMap<Log, Map<string, Promise<Values>>>();

async function readValues(log: Log, field: string, pace: Pace): Promise<Values> {
  const { lineCount, jobs, problems } = log.analysis;
  const values = new Map<string, string>(field === 'level' ? LEVELS.map((level) => [level, 'or worse']) : []);
  const add = (value: string, detail = ''): void => {
    if (value !== '' && !values.has(value) && values.size < MOST_VALUES) values.set(detach(value), detail);
  };
  if (field === 'code') for (const { code, headline } of problems) add(code, headline);
  if (field === 'jid')
    for (const job of jobs) if (!job.routine) add(job.jid ?? '', joinFacts(jobName(job), job.outcome));
  for (let line = 0; field === 'source' && line < lineCount; line++) {
    add(log.factsAt(line).source);
    if (pace.isDue()) await pace.pause();
  }
  for (const mention of allMentions(log, everyValueOf(field))) {
    if (mention) add(mention.value);
    if (pace.isDue()) await pace.pause();
  }
  return values;
}

/** The keys that are typed while a large log is searched all wait for that one search. */
function valuesOf(log: Log, field: string, pace: Pace): Promise<Values> {
  const byField = known.get(log) ?? new Map<string, Promise<Values>>();
  known.set(log, byField);
  const values = byField.get(field) ?? readValues(log, field, pace);
  byField.set(field, values);
  values.catch(() => byField.delete(field));
  return values;
}

/** Ways to end the last word of a query: the fields, and the values that the log has. */
export async function suggestionsFor(log: Log, query: string, pace: Pace): Promise<Suggestion[]> {
  const start = Math.max(query.lastIndexOf(' '), query.lastIndexOf('(')) + 1;
  const { not = '', field, value } = BEGUN.exec(query.slice(start))?.groups ?? {};
  if (value === undefined) return [];
  const before = query.slice(0, start) + not;
  const suggestions: Suggestion[] = [];
  for (const [name, { takes }] of field ? [] : FIELDS)
    if (name.startsWith(value)) suggestions.push({ label: `${name}:`, detail: takes, query: `${before}${name}:` });
  for (const name of field ? [field] : value.length >= SHORTEST_UNASKED ? UNASKED_FIELDS : []) {
    for (const [own, detail] of await valuesOf(log, name, pace)) {
      if (suggestions.length >= MOST_SUGGESTED || !own.toLowerCase().includes(value.toLowerCase())) continue;
      const term = termText(name, own);
      suggestions.push({ label: abridge(term), detail, query: `${before}${term} ` });
    }
  }
  return suggestions;
}

export function mistakeIn(query: string): MistakeInQuery | null {
  try {
    parseQuery(query);
    return null;
  } catch (error) {
    if (!(error instanceof QueryMistake)) throw error;
    return { message: error.message, ...error.span };
  }
}
