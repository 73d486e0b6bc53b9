import type { Problem } from '../problems/problem';
import type { Body } from '../trackers/http/body';
import type { Exchange } from '../trackers/http/exchange';
import type { Counts } from '../trackers/inventory';
import type { JidMention, Job } from '../trackers/salt/job';
import type { Section } from '../trackers/section';

/** What a pass found. Problems come worst first; every other list is in order of line. */
export interface Analysis {
  /** Not counting the empty line after a final newline. */
  readonly lineCount: number;
  /** False where no known format appears; then every list is empty. That is not the same as healthy. */
  readonly recognised: boolean;
  readonly formats: readonly string[];
  readonly wrappers: readonly string[];
  readonly problems: readonly Problem[];
  readonly counts: Counts;
  readonly exchanges: readonly Exchange[];
  readonly bodies: readonly Body[];
  readonly jobs: readonly Job[];
  readonly jidMentions: readonly JidMention[];
  readonly sections: readonly Section[];
  /** The log gave a year. Otherwise every `Moment.ms` lies in an assumed one. */
  readonly dated: boolean;
  /** What the reader should be told, a sentence each: a limit that was hit, a file that is not text. */
  readonly notes: readonly string[];
}
