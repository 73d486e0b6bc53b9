import type { LogRecord } from '../../../core/records/record';
import { Recent } from '../../../core/state/recent';
import type { Observer } from '../../../core/trackers/observer';
import { Execution } from './execution';
import type { Identity } from './identity';
import { identityAt } from './identity';
import type { JobLine } from './job-line';

const MOST_OPEN = 256;

/** The jobs that a master has published, which may get further returns. Each method returns those that had to make room. */
export class Publications {
  private readonly byJid = new Recent<string | null, Execution>(MOST_OPEN);

  constructor(
    private readonly source: string,
    private readonly observer: Observer,
  ) {}

  all(): Execution[] {
    return this.byJid.values();
  }

  add(identity: Identity): Execution[] {
    const job = new Execution(identity, this.source, this.observer);
    return [this.byJid.take(identity.jid), this.byJid.set(identity.jid, job)].filter((other) => other !== undefined);
  }

  receive({ jid, minion }: JobLine, record: LogRecord): Execution[] {
    if (!minion) return [];
    const displaced = this.byJid.get(jid) ? [] : this.add(identityAt(record, 'master', jid));
    this.byJid.get(jid)?.receive(minion, record);
    return displaced;
  }
}
