import { LogClock } from '../core/records/clock';
import { type DocumentContext, Documents } from '../core/records/documents';
import { RecordReader } from '../core/records/record-reader';
import { Rejoiner } from '../core/wrappers/rejoiner';
import { Unwrapper } from '../core/wrappers/unwrapper';
import type { Engine } from './engine';

/** The stages from lines to records, each feeding the next. Lines go in at the `rejoiner`. */
export class RecordStages {
  readonly clock = new LogClock();
  readonly rejoiner: Rejoiner;
  readonly unwrapper: Unwrapper;
  private readonly documents: Documents;
  readonly reader: RecordReader;

  constructor({ syntax, documents }: Engine, outputs: Omit<DocumentContext, 'clock'>) {
    this.reader = new RecordReader(syntax, outputs.records, this.clock);
    this.documents = new Documents(documents, this.reader, { ...outputs, clock: this.clock });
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
