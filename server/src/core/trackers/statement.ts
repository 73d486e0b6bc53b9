import { eventInRecord, type KubeEvent } from '../../domains/kubernetes/output/event';
import type { Level, LogRecord } from '../records/record';
import { endsOf } from '../text/phrases';
import { type Evidence, evidenceIn } from './evidence';

/** Enough for any message; a struct dump or a traceback beyond it is in `record.message`. */
const TEXT_CHARACTERS = 4000;

/** What a record or a Kubernetes event says, in the one shape that rules read. */
export class Statement {
  /** The message and its error, unquoted: `Error syncing pod, skipping: failed to "StartContainer" …`. */
  readonly text: string;
  /** A Warning event is a warning, whatever the level of the record that tells of it. */
  readonly level: Level;

  constructor(
    readonly record: LogRecord,
    readonly event: KubeEvent | undefined = eventInRecord(record),
  ) {
    this.text = endsOf(event?.message ?? gistOf(record), TEXT_CHARACTERS);
    this.level = event ? (event.type === 'Warning' ? 'warning' : 'info') : record.level;
  }

  /** The words that show it, if the first line has them as they are; otherwise the whole message. */
  evidence(phrase: string | undefined = this.event?.message): Evidence {
    const at = phrase ? this.record.head.indexOf(phrase) : -1;
    return at < 0 ? evidenceIn(this.record) : evidenceIn(this.record, at, at + (phrase?.length ?? 0));
  }
}

/** The error that a structured record carries, unless it is empty. */
export function errorOf(record: LogRecord): string | undefined {
  const error = record.field('err') ?? record.field('error');
  return error && !/^(?:<nil>|null|nil|\{\})$/.test(error) ? error : undefined;
}

function withoutStack(text: string): string {
  const stack = text.indexOf('\ngoroutine ');
  return stack < 0 ? text : text.slice(0, stack);
}

export function gistOf(record: LogRecord): string {
  const { title, head } = record;
  const structured = title !== head || record.format.endsWith('json');
  if (!structured || record.family === 'salt')
    return record.lines.length > 1 || structured ? withoutStack(record.message.text) : head;
  const said = title === head ? record.message.text.trimEnd() : title;
  const error = errorOf(record);
  if (!error) return said;
  return said === 'Unhandled Error' || said === '' ? error : `${said}: ${error}`;
}
