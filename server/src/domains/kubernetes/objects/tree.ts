import type { Mark } from '../../../core/text/position';
import { DOCUMENT_FIELDS, type Fields, OBJECT_FIELDS } from './fields';

/** What is kept of a scalar, a mapping or a list, with where it stands. */
export class Value {
  readonly fields = new Map<string, Value>();
  readonly items: Value[] = [];

  constructor(
    readonly mark: Mark,
    /** Null for all but a scalar. */
    readonly text: string | null = null,
  ) {}

  /** YAML prints an empty mapping or list where a scalar would stand. */
  get scalar(): string | null {
    return this.text && this.text !== '{}' && this.text !== '[]' ? this.text : null;
  }

  /** A mapping that has it under a key. */
  under(key: string): Value {
    const outer = new Value(this.mark);
    outer.fields.set(key, this);
    return outer;
  }

  at(...path: readonly string[]): Value | undefined {
    let value: Value | undefined = this;
    for (const key of path) value = value?.fields.get(key);
    return value;
  }

  textAt(...path: readonly string[]): string | null {
    return this.at(...path)?.text || null;
  }

  numberAt(...path: readonly string[]): number | null {
    const number = Number(this.textAt(...path) ?? Number.NaN);
    return Number.isFinite(number) ? number : null;
  }

  listAt(...path: readonly string[]): readonly Value[] {
    return this.at(...path)?.items ?? [];
  }
}

export interface TreeSink {
  /** `list` holds what came before the item, which may include its kind. */
  addItem(item: Value, list: Value): void;
  /** The whole document, without its items. */
  addDocument(document: Value, end: 'closed' | 'cut'): void;
}

interface Open {
  readonly value: Value;
  readonly wanted: Fields;
  /** `item`: an object of a list. `element`: a member of any other list. `scalars`: a list of strings, of which the first is kept. */
  readonly role: 'document' | 'items' | 'item' | 'element' | 'field' | 'scalars';
}

/** Far more than a pod has containers, or a node conditions. */
const MOST_ELEMENTS = 500;

/** Builds the wanted parts of a document. Each item of a list is handed on as it ends, so only one is held. */
export class TreeBuilder {
  private readonly open: Open[] = [];

  constructor(private readonly sink: TreeSink) {}

  get depth(): number {
    return this.open.length;
  }

  wants(key: string): boolean {
    return this.open.at(-1)?.wanted.has(key) === true;
  }

  has(key: string): boolean {
    return this.open.at(-1)?.value.fields.has(key) === true;
  }

  set(key: string, text: string, mark: Mark): void {
    this.open.at(-1)?.value.fields.set(key, new Value(mark, text));
  }

  /** A scalar in a list. */
  append(text: string, mark: Mark): void {
    const inner = this.open.at(-1);
    if (inner?.role === 'scalars' && inner.value.items.length === 0) inner.value.items.push(new Value(mark, text));
  }

  get wantsScalar(): boolean {
    return this.open.at(-1)?.role === 'scalars';
  }

  /** Opens a mapping or a list under a key, or without one in a list. Returns false if it is to be skipped. */
  enter(key: string | null, mark: Mark): boolean {
    const inner = this.opening(key, new Value(mark));
    if (inner) this.open.push(inner);
    return inner !== undefined;
  }

  leave(end: 'closed' | 'cut' = 'closed'): void {
    const [document] = this.open;
    const inner = this.open.pop();
    if (inner?.role === 'item' && document) this.sink.addItem(inner.value, document.value);
    if (inner?.role === 'document') this.sink.addDocument(inner.value, end);
  }

  leaveAll(end: 'closed' | 'cut'): void {
    while (this.open.length > 0) this.leave(end);
  }

  private opening(key: string | null, value: Value): Open | undefined {
    const outer = this.open.at(-1);
    if (!outer) return { value, wanted: DOCUMENT_FIELDS, role: 'document' };
    if (key !== null) {
      const wanted = outer.wanted.get(key);
      if (wanted) outer.value.fields.set(key, value);
      if (wanted && key === 'validationErrors') return { value, wanted, role: 'scalars' };
      return wanted?.size ? { value, wanted, role: key === 'items' ? 'items' : 'field' } : undefined;
    }
    if (outer.role === 'document' || outer.role === 'items') return { value, wanted: OBJECT_FIELDS, role: 'item' };
    if (outer.role !== 'field' || outer.value.items.length >= MOST_ELEMENTS) return undefined;
    outer.value.items.push(value);
    return { value, wanted: outer.wanted, role: 'element' };
  }
}

/** A termination message has at most 4,096 bytes, and an event's note 1,024. */
export const SCALAR_CHARACTERS = 8192;
