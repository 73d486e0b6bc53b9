import type { Body } from '../../domains/http/exchanges/body';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import { ExchangeTracker } from '../../domains/http/exchanges/exchange-tracker';
import { KubectlOutput } from '../../domains/kubernetes/output/kubectl-output';
import { JidTracker } from '../../domains/salt/jids';
import type { JidMention, Job } from '../../domains/salt/job';
import { SaltLog } from '../../domains/salt/log/salt-log';
import { readJsonOutput } from '../../domains/salt/output/json-output';
import { settlePrinted } from '../../domains/salt/output/printed-job';
import { SaltOutput } from '../../domains/salt/output/salt-output';
import { MachineTracker } from '../../domains/system/machines';
import type { LogRecord } from '../records/record';
import { Ledger } from '../state/ledger';
import { Recent } from '../state/recent';
import { detach } from '../text/detach';
import { LIMITS } from '../text/limits';
import type { WrapperState } from '../wrappers/wrapper-state';
import type { Counts, Inventory } from './inventory';
import type { Observer } from './observer';
import type { Section } from './section';
import type { Handling } from './tracker';

/** The trackers that keep their state for each source. */
interface SourceTrackers {
  readonly source: string;
  readonly saltLog: SaltLog;
  readonly saltOutput: SaltOutput;
  readonly kubectlOutput: KubectlOutput;
}

export interface Tracked {
  readonly counts: Counts;
  readonly exchanges: readonly Exchange[];
  readonly bodies: readonly Body[];
  readonly jobs: readonly Job[];
  readonly jidMentions: readonly JidMention[];
  readonly sections: readonly Section[];
}

/** Hands each record to the trackers of things that span records. */
export class Trackers {
  /** The kinds of terminal output that were recognised: `highstate`, `kubectl-describe`, …. */
  readonly outputs = new Set<string>();
  private readonly exchanges: ExchangeTracker;
  private readonly machines: MachineTracker;
  private readonly jids = new JidTracker();
  private readonly sections = new Ledger<Section>();
  private readonly bySource = new Recent<string, SourceTrackers>(LIMITS.openSources);
  private current: SourceTrackers | undefined = undefined;

  constructor(
    private readonly observer: Observer,
    private readonly inventory: Inventory,
    state: WrapperState,
  ) {
    this.exchanges = new ExchangeTracker(observer, inventory);
    this.machines = new MachineTracker(state);
  }

  add(record: LogRecord): Handling {
    this.machines.add(record);
    const { family } = record;
    if (family === 'klog' || record.format === 'hexdump') return this.exchanges.add(record);
    if (this.inventory.lists) this.jids.add(record);
    const trackers = this.trackersOf(record.source);
    if (family === 'salt') return trackers.saltLog.add(record);
    return this.addOutput(record, trackers) ? 'tracked' : this.exchanges.explain(record);
  }

  finish(): Tracked {
    for (const trackers of this.bySource.values()) finishSource(trackers);
    this.exchanges.finish();
    if (this.inventory.hasPrintedJobs) this.outputs.add('salt-output');
    const sections = [...this.machines.finish(), ...this.sections.toArray()].sort(outermostFirst);
    return { ...this.inventory.finish(), jidMentions: this.jids.finish(), sections };
  }

  private addOutput(record: LogRecord, { saltLog, saltOutput, kubectlOutput }: SourceTrackers): boolean {
    if (record.format === 'prompt') {
      saltLog.endConsoleRun();
      saltOutput.addPrompt(record);
      kubectlOutput.addPrompt(record);
      return true;
    }
    if (record.format === 'json-document') {
      for (const printed of readJsonOutput(record)) this.inventory.addJob(settlePrinted(printed, this.observer));
      return true;
    }
    if (record.head.startsWith('local:')) saltLog.endConsoleRun();
    if (saltOutput.add(record)) return true;
    const output = kubectlOutput.add(record);
    if (output) this.outputs.add(output);
    return output !== undefined;
  }

  private trackersOf(name: string): SourceTrackers {
    if (this.current?.source === name) return this.current;
    this.current = this.bySource.get(name) ?? this.startSource(detach(name));
    return this.current;
  }

  private startSource(source: string): SourceTrackers {
    const trackers: SourceTrackers = {
      source,
      saltLog: new SaltLog(source, this.observer, this.inventory),
      saltOutput: new SaltOutput(this.observer, this.inventory),
      kubectlOutput: new KubectlOutput(this.observer, this.sections),
    };
    const displaced = this.bySource.set(source, trackers);
    if (displaced) {
      this.observer.note(
        `The log has more than ${LIMITS.openSources} sources; what spans the lines of one may be split.`,
      );
      finishSource(displaced);
    }
    return trackers;
  }
}

function finishSource({ saltLog, saltOutput, kubectlOutput }: SourceTrackers): void {
  saltLog.finish();
  saltOutput.finish();
  kubectlOutput.finish();
}

function outermostFirst({ range: a }: Section, { range: b }: Section): number {
  return a.start.line - b.start.line || a.start.character - b.start.character || b.end.line - a.end.line;
}
