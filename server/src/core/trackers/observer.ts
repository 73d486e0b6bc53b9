import type { LogRecord } from '../records/record';

/**
 * What the rules are told, by name. A domain adds its own with `declare module`. Each is told once, when it is settled,
 * and so not always in order of line.
 */
export interface Observations {
  /** Every record that holds one of the rule's cues. */
  readonly record: LogRecord;
}

export interface Observer {
  observe<Name extends keyof Observations>(name: Name, observation: Observations[Name]): void;
  note(text: string): void;
  /** A sentence that qualifies an all-clear: that a run was a dry run, or that an object's status was not understood. */
  remark(text: string): void;
}

/** What one stage of the pass has for the next, in order: its items, and all that it tells an observer. */
export class Backlog<Item extends object> implements Observer {
  private readonly entries: (Item | ((observer: Observer) => void))[] = [];

  add(item: Item): void {
    this.entries.push(item);
  }

  observe<Name extends keyof Observations>(name: Name, observation: Observations[Name]): void {
    this.entries.push((observer) => observer.observe(name, observation));
  }

  note(text: string): void {
    this.entries.push((observer) => observer.note(text));
  }

  remark(text: string): void {
    this.entries.push((observer) => observer.remark(text));
  }

  drain(observer: Observer, take: (item: Item) => void): void {
    for (const entry of this.entries.splice(0)) {
      if (typeof entry === 'function') entry(observer);
      else take(entry);
    }
  }
}

/**
 * For a rule or a tracker that has thrown: it costs its own finding and no more, and the reader is told. The tests set
 * INFRALOG_STRICT, under which it fails the analysis.
 */
export function reportInternalError(error: unknown, culprit: string, reader: { note(text: string): void }): void {
  if (process.env.INFRALOG_STRICT) throw error;
  // An error's message may quote the log, and so a secret.
  const name = error instanceof Error ? error.name : 'an error';
  reader.note(`A fault in Infralog (${name} in ${culprit}) may have cost a finding; the rest of the log was analysed.`);
}
