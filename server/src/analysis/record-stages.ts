import { LogClock } from '../core/records/clock';
import { Documents } from '../core/records/documents';
import { RecordReader, type RecordSink } from '../core/records/record-reader';
import type { Observer } from '../core/trackers/observer';
import { Rejoiner } from '../core/wrappers/rejoiner';
import { Unwrapper } from '../core/wrappers/unwrapper';
import type { Engine } from './engine';

/** The stages from lines to records, each feeding the next. Lines go in at the `rejoiner`. */
export class RecordStages {
  readonly clock = new LogClock();
  readonly documentFormats = new Set<string>();
  readonly rejoiner: Rejoiner;
  readonly unwrapper: Unwrapper;
  private readonly documents: Documents;
  readonly reader: RecordReader;

  constructor({ syntax, documents }: Engine, records: RecordSink, observer: Observer) {
    this.reader = new RecordReader(syntax, records, this.clock);
    this.documents = new Documents(documents, this.reader, {
      records,
      observer,
      clock: this.clock,
      formats: this.documentFormats,
    });
    this.unwrapper = new Unwrapper(syntax, this.documents);
    this.rejoiner = new Rejoiner(this.unwrapper, syntax, 'unknown', this.documents);
  }

  /** Each stage hands on what it still holds, so the earliest goes first. */
  finish(): void {
    this.rejoiner.finish();
    this.documents.finish();
    this.reader.finish();
  }
}
