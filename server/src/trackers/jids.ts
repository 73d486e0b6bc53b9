import type { LogRecord } from '../formats/record';
import { findJids } from '../signatures/jid';
import { OrderedLedger } from '../state/ordered-ledger';
import { byLine } from '../state/sorted';
import { detach } from '../text/detach';
import type { JidMention } from './salt/job';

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
