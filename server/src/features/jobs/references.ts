import type { Location } from 'vscode-languageserver-types';
import type { Analysis } from '../../analysis/analysis';
import { type Position, type Range, rangeOfMark } from '../../core/text/position';
import type { Judgement } from '../incident/judgement';
import { sharesAt, startingIn } from '../locate';
import type { LogJobs } from './salt-logs';

export function jidReferences(jid: string, logs: readonly LogJobs[]): Location[] {
  return logs.flatMap((log) => mentionsOf(jid, log).map((range) => ({ uri: log.uri, range })));
}

export function mentionsOf(jid: string, { jidMentions }: Pick<Analysis, 'jidMentions'>): Range[] {
  return jidMentions.filter((mention) => mention.jid === jid).map(rangeOfMark);
}

/** All evidence of the problem at a position, or else of the worst one on its line. */
export function occurrences(judgement: Judgement, position: Position): Range[] {
  const share =
    sharesAt(judgement, position)[0] ??
    judgement.shares.find(({ evidence }) => startingIn(evidence, position.line, position.line).length > 0);
  return share?.evidence.map(rangeOfMark) ?? [];
}
