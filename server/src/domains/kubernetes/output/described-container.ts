import type { LogRecord } from '../../../core/records/record';
import { detach } from '../../../core/text/detach';
import type { Evidence } from '../../../core/trackers/evidence';
import type { ContainerStatus, PodName } from './status';
import { evidenceOfWord } from './table-row';

interface Phase {
  readonly state: string;
  reason: string | null;
  code: number | null;
  evidence: Evidence;
}

/** The `State`, `Last State` and counts of one container in `kubectl describe`. */
export class DescribedContainer {
  private current: Phase | undefined = undefined;
  private last: Phase | undefined = undefined;
  private ready = false;
  private restarts: number | null = null;
  private message: string | null = null;
  private memoryLimit: string | null = null;
  private inLimits = false;

  constructor(
    readonly name: PodName,
    private readonly init: boolean,
  ) {}

  get hasState(): boolean {
    return this.current !== undefined;
  }

  add(label: string, value: string, record: LogRecord): void {
    const phase = this.last ?? this.current;
    if (label === 'State' || label === 'Last State' || label === 'Status') {
      const started = { state: detach(value), reason: null, code: null, evidence: evidenceOfWord(record, value) };
      if (label === 'Last State') this.last = started;
      else this.current = started;
    } else if (label === 'Reason' && phase) {
      phase.reason = detach(value);
      phase.evidence = evidenceOfWord(record, value);
    } else if (label === 'Exit Code' && phase) phase.code = Number(value);
    else if (label === 'Message') this.message ??= detach(value);
    else if (label === 'Ready') this.ready = value === 'True';
    else if (label === 'Restart Count') this.restarts = Number(value);
    else if (label === 'memory' && this.inLimits) this.memoryLimit = detach(value);
    if (/^[A-Z]/.test(label)) this.inLimits = label === 'Limits';
  }

  status(): ContainerStatus | undefined {
    const { current, last, name, ready, restarts, message, memoryLimit } = this;
    const shown = current ?? last;
    if (!shown) return undefined;
    const ended = current?.state === 'Terminated' ? current : last;
    const exit = ended ? { reason: ended.reason, code: ended.code, evidence: ended.evidence } : null;
    return {
      ...name,
      reason: shown.reason ?? shown.state,
      evidence: shown.evidence,
      ready,
      restarts,
      message,
      exit,
      memoryLimit,
      init: this.init,
    };
  }
}
