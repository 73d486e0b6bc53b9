import { measureCommand } from './command-line';

const ROUNDS = 3;

/**
 * The CPU time of comparing a log with a baseline of its size, over that of `check` on both: the least of alternating
 * runs. The log is its own baseline, so every message and every problem is matched.
 */
export function compareBaselineWithCheck(file: string): number {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    compared: measureCommand('check', '--baseline', file, file).seconds,
    checked: measureCommand('check', file, file).seconds,
  }));
  return Math.min(...rounds.map(({ compared }) => compared)) / Math.min(...rounds.map(({ checked }) => checked));
}
