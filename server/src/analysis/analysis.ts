import type { Counts } from '../core/trackers/inventory';
import type { Section } from '../core/trackers/section';
import type { Body } from '../domains/http/exchanges/body';
import type { Exchange } from '../domains/http/exchanges/exchange';
import type { JidMention, Job } from '../domains/salt/job';
import type { Problem } from '../problems/problem';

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
