import type { Payload } from '../wrappers/payload';
import type { Clock } from './clock';
import type { Level, LogRecord } from './record';
import type { TextRecord } from './text-record';

export interface Format {
  readonly name: string;
  readonly family: LogRecord['family'];
  /** Records, each with its level. One test checks that each reads as one record of this format. */
  readonly examples: readonly (readonly [record: string, level: Level])[];
  /** The record that a payload starts, if it starts one of this format. */
  open(payload: Payload, clock: Clock): TextRecord | undefined;
}

/**
 * How sure a record is that the next line continues it. A `likely` line is given up if it is the header of any format
 * or starts a command's output.
 */
export type Claim = 'certain' | 'likely' | 'no';
