import type { Body } from '../../domains/http/exchanges/body';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import type { Condition, ContainerStatus } from '../../domains/kubernetes/output/status';
import type { CommandFailure, JobFault, StateRun } from '../../domains/salt/reports';
import type { LogRecord } from '../records/record';
import type { Evidence } from './evidence';
import type { Statement } from './statement';

/** What trackers tell the rules, by name. Each is told once, when it is settled, and so not always in order of line. */
export interface Observations {
  /** Every record. A rule that listens to this must be very quick. */
  readonly record: LogRecord;
  /** A record or event that no tracker accounts for, at warning level or with a rule's cue. */
  readonly statement: Statement;
  /** `evidence` is the status line; null where there is no response. */
  readonly exchange: { readonly exchange: Exchange; readonly evidence: Evidence | null };
  readonly body: { readonly body: Body; readonly evidence: Evidence };
  readonly container: ContainerStatus;
  readonly condition: Condition;
  readonly state: StateRun;
  readonly command: CommandFailure;
  readonly jobFault: JobFault;
  readonly minionReturn: { readonly minion: string; readonly evidence: Evidence };
}

export interface Observer {
  observe<Name extends keyof Observations>(name: Name, observation: Observations[Name]): void;
  note(text: string): void;
}
