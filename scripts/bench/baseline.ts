import { measureCommand } from './command-line';

const ROUNDS = 3;

/**
 * The time of comparing a log with a baseline of its size, over that of `check` on both: the least of alternating runs.
 * The log is its own baseline, so every message and every problem is matched.
 */
export function compareBaselineWithCheck(file: string): { readonly wall: number; readonly cpu: number } {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    compared: measureCommand('check', '--baseline', file, file),
    checked: measureCommand('check', file, file),
  }));
  const ratioOf = (time: 'seconds' | 'wallSeconds'): number =>
    Math.min(...rounds.map(({ compared }) => compared[time])) / Math.min(...rounds.map(({ checked }) => checked[time]));
  return { wall: ratioOf('wallSeconds'), cpu: ratioOf('seconds') };
}
