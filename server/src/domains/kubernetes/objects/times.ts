import { DATA, type DocumentContext } from '../../../core/records/documents';
import type { LogRecord, Moment } from '../../../core/records/record';
import { TextRecord } from '../../../core/records/text-record';
import { detach } from '../../../core/text/detach';
import { MappedText } from '../../../core/text/mapped-text';
import type { Evidence } from '../../../core/trackers/evidence';
import type { Value } from './tree';

// 2024-03-05T08:14:06Z     2024-03-05T08:14:06.329820Z
const TIME = /^(?:19[89]|2\d\d)\d-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)$/;
/** Timed statements of objects have this source, so that they never move the end of a log beside them. */
const SOURCE = 'objects';

/** Current state has no timestamp: it was saved after anything in the logs. */
export function stateAt({ mark }: Value): Evidence {
  return { mark, time: null, source: '' };
}

/** The timestamps in one document. The latest shows that it was saved no earlier. */
export class ObjectTimes {
  private earliest: Evidence | undefined = undefined;
  private latest: Evidence | undefined = undefined;

  constructor(private readonly context: DocumentContext) {}

  get latestMs(): number {
    return this.latest?.time?.ms ?? Number.NEGATIVE_INFINITY;
  }

  createdAt(object: Value): Moment | null {
    return this.read(object.at('metadata', 'creationTimestamp'));
  }

  /** For all that the document has shown so far. */
  leastAgeOf(object: Value): number | null {
    const created = this.createdAt(object);
    return created && this.latestMs - created.ms;
  }

  read(value: Value | undefined): Moment | null {
    const text = value?.text ?? '';
    const utcMs = TIME.test(text) ? Date.parse(text) : Number.NaN;
    if (!value || Number.isNaN(utcMs)) return null;
    const time = { text: detach(text), ms: this.context.clock.place(utcMs) };
    if (time.ms > this.latestMs) this.latest = pastAt(value, time);
    if (time.ms < (this.earliest?.time?.ms ?? Number.POSITIVE_INFINITY)) this.earliest = pastAt(value, time);
    return time;
  }

  /** Makes a run of them, against whose end an event is judged. */
  finish(): void {
    for (const end of [this.earliest, this.latest]) if (end) this.context.records.addRecord(recordAt(end));
  }
}

export function pastAt({ mark }: Value, time: Moment | null): Evidence {
  return { mark, time, source: time ? SOURCE : '' };
}

/** An empty record with the place and time of some evidence. */
export function recordAt({ mark, time, source }: Evidence): LogRecord {
  const payload = { text: new MappedText('', mark.line, mark.start), source, stream: '', stamp: time?.text ?? null };
  const record = new TextRecord(DATA, { ...payload, start: undefined }, 'none');
  record.ms = time?.ms ?? null;
  return record;
}
