import type { Cost } from './command-line';

/** The value is undefined where a program that it needs is missing. */
export type Row = readonly [measure: string, input: string, value: number | undefined, target: number, detail?: string];

/** One command's time over another's, with the figures behind it. */
export function ratioRow(
  [measure, input, target]: readonly [string, string, number],
  time: 'seconds' | 'wallSeconds',
  ours: Cost | undefined,
  other: Cost | undefined,
): Row {
  if (!ours || !other) return [measure, input, undefined, target];
  const figures = ({ wallSeconds, seconds }: Cost): string =>
    `${wallSeconds.toFixed(2)} s, CPU ${seconds.toFixed(2)} s`;
  const detail = `(${figures(ours)}, ${ours.megabytes.toFixed(0)} MB; over ${figures(other)})`;
  return [measure, input, ours[time] / other[time], target, detail];
}

/** Sets the exit code where a target is missed. */
export function printRow([measure, input, value, target, detail = '']: Row): void {
  const verdict = value === undefined ? 'not measured' : value <= target ? 'met' : 'MISSED';
  if (verdict === 'MISSED') process.exitCode = 1;
  console.log(
    `| ${measure} | ${input} | ${value?.toFixed(value < 10 ? 2 : 0) ?? ''} ${detail} | ${target} | ${verdict} |`,
  );
}
