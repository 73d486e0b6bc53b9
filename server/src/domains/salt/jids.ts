import type { LogRecord } from '../../core/records/record';
import { OrderedLedger } from '../../core/state/ordered-ledger';
import { byLine } from '../../core/state/sorted';
import { detach } from '../../core/text/detach';
import { findJids } from './jid';
import type { JidMention } from './job';

export class JidTracker {
  private readonly mentions = new OrderedLedger<JidMention>(byLine);
  /** Mentions come in runs, which share one string. */
  private latest = '';

  add(record: LogRecord): void {
    for (const line of record.lines) {
      const from =
        line === record.lines[0] && record.format === 'salt' && !record.field('jid') ? record.messageStart : 0;
      for (const { jid, index } of findJids(line.text, from)) {
        if (jid !== this.latest) this.latest = detach(jid);
        const { line: at, start, end } = line.markOf(index, index + jid.length);
        this.mentions.add({ jid: this.latest, line: at, start, end });
      }
    }
  }

  finish(): JidMention[] {
    return this.mentions.toArray();
  }
}
