import { abridge, formatNumber, plural } from '../core/text/phrases';
import type { Value } from './value';

/** A CRD's schema, the deepest thing that Kubernetes sends, nests a few dozen levels. */
const DEEPEST = 200;
/** Several times what a 14 MB hexdump holds, and still within a heap of 1 GB when printed as YAML. */
const MOST_VALUES = 1_000_000;

/** Why decoding ended before the body did. */
interface Stop {
  readonly reason: 'cut' | 'malformed' | 'too deep' | 'too many values';
  readonly offset: number;
}

/** The first error ends the decoding of a body: what follows it could only be guessed. */
export class Progress {
  stop: Stop | null = null;
  private values = 0;

  get stopped(): boolean {
    return this.stop !== null;
  }

  halt(reason: Stop['reason'], offset: number): void {
    this.stop ??= { reason, offset };
  }

  /** Whether one more value is within the limits. */
  admit(depth: number, offset: number): boolean {
    if (depth > DEEPEST) this.halt('too deep', offset);
    if (++this.values > MOST_VALUES) this.halt('too many values', offset);
    return !this.stopped;
  }
}

/** Twenty times the OpenAPI document, the largest body that a real log brings. */
export const MOST_BYTES = 64 * 1024 * 1024;

export interface Decoded {
  readonly encoding: 'protobuf' | 'cbor' | 'json' | 'go';
  /** One, or one for each event of a watch. */
  readonly objects: readonly Value[];
  /** How many bytes are there. */
  readonly length: number;
  /** How many bytes there were before the cut, where the log gives it. */
  readonly size: number | null;
  readonly stop: Stop | null;
  /** What else the reader should know, a sentence each. */
  readonly notes: readonly string[];
}

export interface Undecodable {
  readonly encoding: 'other';
  /** A sentence that says what it seems to be instead. */
  readonly reason: string;
}

export const TOO_LARGE: Undecodable = {
  encoding: 'other',
  reason: `This body is larger than ${MOST_BYTES / 1024 / 1024} MB, which is the most that is decoded.`,
};

/** The keys and indexes from an object down to one of its values. */
export type Path = readonly (string | number)[];

export interface Located {
  readonly path: Path;
  readonly value: Value;
  readonly omitted: boolean;
}

/** `spec.containers[0].image`, `metadata.labels["app.kubernetes.io/name"]` */
export function formatPath(path: Path): string {
  const steps = path.map((step) =>
    typeof step === 'string' && /^[\w$-]+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return steps.join('').replace(/^\./, '');
}

export function childrenOf(
  { path, value }: Pick<Located, 'path' | 'value'>,
  wanted: (child: Value) => boolean,
): Located[] {
  if (value.type === 'scalar') return [];
  if (value.type === 'list') {
    return value.items.flatMap((item, index) =>
      wanted(item) ? { path: [...path, index], value: item, omitted: false } : [],
    );
  }
  return value.entries
    .filter((entry) => wanted(entry.value))
    .map((entry) => ({ path: [...path, entry.key], value: entry.value, omitted: entry.omitted ?? false }));
}

/** The innermost value that is `wanted`, as are all the values around it. */
function descend(root: Value, wanted: (child: Value) => boolean): Located {
  let found: Located = { path: [], value: root, omitted: false };
  for (let [child] = childrenOf(found, wanted); child; [child] = childrenOf(found, wanted)) found = child;
  return found;
}

/** The innermost value to which a byte belongs, as its content or as its tag, key or length. */
export function locate(root: Value, offset: number): Located {
  return descend(root, (child) => child.lead <= offset && offset < child.end);
}

/** Everything that the reader of a decoded body should be told, a sentence each. */
export function notesOn(decoded: Decoded): string[] {
  const ending = describeEnding(decoded);
  return ending ? [ending, ...decoded.notes] : [...decoded.notes];
}

function describeEnding({ objects, length, size, stop }: Decoded): string | undefined {
  const missing = Math.max(0, (size ?? 0) - length);
  if (!stop && missing === 0) return undefined;
  const last = objects.at(-1);
  const path = last?.cut ? descend(last, (child) => child.cut).path : [];
  const where = path.length > 0 ? ` in ${abridge(formatPath(path), 120)}` : '';
  switch (stop?.reason) {
    case 'malformed':
      return `Damaged${where} at offset ${formatNumber(stop.offset)}: what follows cannot be decoded.`;
    case 'too deep':
      return `Nested deeper than ${DEEPEST} levels at offset ${formatNumber(stop.offset)}: what follows is not decoded.`;
    case 'too many values':
      return `More than ${formatNumber(MOST_VALUES)} values: what follows offset ${formatNumber(stop.offset)} is not decoded.`;
    default:
      return missing > 0
        ? `Truncated${where}: ${formatNumber(length)} of ${plural(length + missing, 'byte')} are here, ${formatNumber(missing)} missing.`
        : `Truncated${where} after ${plural(length, 'byte')}; the log does not say how much is missing.`;
  }
}
