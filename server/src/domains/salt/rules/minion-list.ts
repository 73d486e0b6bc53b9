import { listOf } from '../../../core/text/phrases';

/** ` on web01 and db01`, for a headline. Empty where the log names no minion. */
export function minionList(preposition: 'on' | 'for', minions: readonly string[]): string {
  return minions.length > 0 ? ` ${preposition} ${listOf(minions)}` : '';
}
