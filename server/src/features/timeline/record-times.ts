import type { Log } from '../../analysis/log';
import { LEVELS } from '../../core/records/record';
import type { Pace } from '../pace';

/** The records that have a time, as columns in order of line. Zooming reads only these. */
export interface RecordTimes {
  readonly lines: readonly number[];
  readonly times: Float64Array;
  /** Indices into `LEVELS`. */
  readonly levels: Uint8Array;
}

const known = new WeakMap<Log, RecordTimes>();

export async function recordTimesOf(log: Log, pace: Pace): Promise<RecordTimes> {
  const records = known.get(log) ?? (await readTimes(log, pace));
  known.set(log, records);
  return records;
}

async function readTimes(log: Log, pace: Pace): Promise<RecordTimes> {
  const { lineCount } = log.analysis;
  const lines: number[] = [];
  const [times, levels] = [new Float64Array(lineCount), new Uint8Array(lineCount)];
  for (let line = 0; line < lineCount; line++) {
    if (pace.isDue()) await pace.pause();
    const { recordLine, ms, level } = log.factsAt(line);
    if (recordLine !== line || ms === null) continue;
    times[lines.length] = ms;
    levels[lines.length] = LEVELS.indexOf(level);
    lines.push(line);
  }
  return { lines, times: times.subarray(0, lines.length), levels: levels.subarray(0, lines.length) };
}
