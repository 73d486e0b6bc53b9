import type { RecordStart } from '../signatures';
import type { MappedText } from '../text/mapped-text';

/**
 * One line of the bare log. A line of the file gives several where it holds escaped newlines or a collapsed paste,
 * and none where it is only the first part of a split line.
 */
export interface Payload {
  readonly text: MappedText;
  /** The host, unit, pod or machine that the wrappers name, such as `node-1 kubelet`; empty where they name none. */
  readonly source: string;
  /** `stdout` or `stderr`, whose lines interleave within a source; empty where no wrapper tells. */
  readonly stream: string;
  /** The time that a wrapper gives, as logged. */
  readonly stamp: string | null;
  /** The known record that it starts with. */
  readonly start: RecordStart | undefined;
}

export interface PayloadSink {
  addPayload(payload: Payload): void;
}
