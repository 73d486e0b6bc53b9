import type { Position, Range } from '../../core/text/position';
import { comparePositions, END_OF_LINE } from '../ranges';

/** From the outside in. */
const DEPTHS = { section: 0, job: 1, state: 2, exchange: 3, record: 4, body: 5 } as const;
export type RegionKind = keyof typeof DEPTHS;

export interface Region {
  readonly kind: RegionKind;
  readonly range: Range;
}

export interface Nested<T extends Region> {
  readonly region: T;
  readonly start: Position;
  /** The region's own end, unless it had to be clipped. */
  end: Position;
  readonly children: Nested<T>[];
}

/**
 * Arranges regions so that any two are either apart or one inside the other, since editors drop a fold that crosses
 * another. A region is clipped to the one that should hold it; a sibling is clipped where the next starts; a body never is.
 */
export function nest<T extends Region>(regions: readonly T[]): Nested<T>[] {
  const roots: Nested<T>[] = [];
  const open: Nested<T>[] = [];
  for (const region of regions.toSorted(outerFirst)) {
    const node: Nested<T> = { region, start: region.range.start, end: region.range.end, children: [] };
    for (let outer = open.at(-1); outer && comparePositions(outer.end, node.start) <= 0; outer = open.at(-1))
      open.pop();
    if (open.at(-1)?.region.kind === 'body') continue;
    for (let outer = open.at(-1); outer && comparePositions(outer.end, node.end) < 0; outer = open.at(-1)) {
      if (region.kind !== 'body' && DEPTHS[outer.region.kind] < DEPTHS[region.kind]) {
        node.end = outer.end;
      } else {
        outer.end = latest(outer.start, justBefore(node.start));
        open.pop();
      }
    }
    (open.at(-1)?.children ?? roots).push(node);
    open.push(node);
  }
  return roots;
}

/** Parents before their children. */
export function* inOrder<T extends Region>(nodes: readonly Nested<T>[]): Generator<Nested<T>> {
  const waiting = nodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    for (const child of node.children.toReversed()) waiting.push(child);
  }
}

function outerFirst(a: Region, b: Region): number {
  return (
    comparePositions(a.range.start, b.range.start) ||
    comparePositions(b.range.end, a.range.end) ||
    DEPTHS[a.kind] - DEPTHS[b.kind]
  );
}

function justBefore(position: Position): Position {
  return position.character > 0 ? position : { line: position.line - 1, character: END_OF_LINE };
}

function latest(a: Position, b: Position): Position {
  return comparePositions(a, b) < 0 ? b : a;
}
