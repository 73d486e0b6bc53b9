import type { Syntax } from '../syntax';
import type { Payload } from '../wrappers/wrapper';
import type { Level } from './record';
import type { TextRecord } from './text-record';

export interface Format {
  readonly name: string;
  /** Whose messages these are, whatever their format. Trackers choose by it. `output` is any program's. */
  readonly family: string;
  /** Its header always starts a record. Otherwise the open record, of which the line may be a part, has the first say. */
  readonly headed?: boolean;
  /** It shows a command or data, and so tells of no failure, whatever its words. */
  readonly verbatim?: boolean;
  /** The program logs from many processes at once, so a new PID is no restart. */
  readonly forks?: boolean;
  /** Only so many of a record's lines can hold news; the rest is a stack or a dump. */
  readonly newsLines?: number;
  /** A title that says nothing beside the record's error. */
  readonly emptyTitle?: string;
  /** Records, each with its level. One test checks that each reads as one record of this format. */
  readonly examples: readonly (readonly [record: string, level: Level])[];
  /** The record that a payload starts, if it starts one of this format. */
  open(payload: Payload, syntax: Syntax): TextRecord | undefined;
  /** Whether a line is so surely of this format that it ends a record which is likely to go on. */
  interrupts?(text: string, syntax: Syntax): boolean;
}

/**
 * How sure a record is that the next line continues it. A `likely` line is given up if it is the header of any format
 * or starts a command's output.
 */
export type Claim = 'certain' | 'likely' | 'no';
