import { LogClock } from '../core/records/clock';
import { type DocumentKind, Documents } from '../core/records/documents';
import { RecordReader, type RecordSink } from '../core/records/record-reader';
import { Syntax } from '../core/syntax';
import type { Observer } from '../core/trackers/observer';
import type { TrackerKind } from '../core/trackers/tracker';
import { Rejoiner } from '../core/wrappers/rejoiner';
import { Unwrapper } from '../core/wrappers/unwrapper';
import type { Domain, Signs } from '../domains/domain';
import { Knowledge } from '../problems/knowledge';

/** What the pass needs of a list of domains, compiled once. */
export interface Engine {
  readonly syntax: Syntax;
  readonly knowledge: Knowledge;
  readonly signs: readonly Signs[];
  readonly trackers: readonly TrackerKind[];
  readonly documents: readonly DocumentKind[];
}

const engines = new WeakMap<readonly Domain[], Engine>();

export function engineOf(domains: readonly Domain[]): Engine {
  const engine = engines.get(domains) ?? {
    syntax: new Syntax(domains),
    knowledge: new Knowledge(domains),
    signs: Object.freeze(domains.flatMap(({ signs }) => signs ?? [])),
    trackers: Object.freeze(domains.flatMap(({ trackers }) => trackers ?? [])),
    documents: Object.freeze(domains.flatMap(({ documents }) => documents ?? [])),
  };
  engines.set(domains, engine);
  return engine;
}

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
