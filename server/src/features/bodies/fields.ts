import type { InlayHint, Range } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import type { Span } from '../../bodies/bytes';
import { childrenOf, formatPath, type Located, locate, type Path } from '../../bodies/decoded';
import { ROW_BYTES } from '../../bodies/dump/row';
import type { Value } from '../../bodies/value';
import { addTo } from '../../core/state/lists';
import { partitionPoint } from '../../core/state/sorted';
import { abridge } from '../../core/text/phrases';
import type { Position } from '../../core/text/position';
import { bodiesIn, type OpenBody, openBody } from './open-body';

export interface BodyPoint {
  readonly open: OpenBody;
  /** The byte of a hexdump, or the character of JSON, that the position shows. */
  readonly offset: number | undefined;
  readonly field: Located | undefined;
}

/** What a position in a body's own text points at. */
export function bodyPointAt(log: Log, position: Position): BodyPoint | undefined {
  for (const body of bodiesIn(log, position.line, position.line)) {
    if (position.line < body.line) continue;
    const open = openBody(log, body);
    const index = open.text.offsetAt(position);
    if (index === undefined) continue;
    const offset = open.dump?.byteAt(index) ?? (!open.dump && body.encoding === 'json' ? index : undefined);
    return { open, offset, field: offset === undefined ? undefined : fieldAt(open, offset) };
  }
  return undefined;
}

function fieldAt({ decoded }: OpenBody, offset: number): Located | undefined {
  if (decoded.encoding === 'other') return undefined;
  if (decoded.stop && decoded.stop.reason !== 'cut' && offset >= decoded.stop.offset) return undefined;
  const object = decoded.objects.findLast((candidate) => candidate.lead <= offset);
  return object && locate(object, offset);
}

/** To each side of the position: more than a screen shows. */
const MOST_BYTES_AROUND = 16 * 300;

/** The bytes of the field at a position in a hexdump, with its tag and length, in both columns. */
export function fieldRanges(log: Log, position: Position): Range[] {
  const { open, offset, field } = bodyPointAt(log, position) ?? {};
  const dump = open?.dump;
  if (!dump || offset === undefined || !field || field.path.length === 0) return [];
  const start = Math.max(field.value.lead, offset - MOST_BYTES_AROUND);
  const bytes = { start, end: Math.min(field.value.end, offset + MOST_BYTES_AROUND) };
  return dump
    .rowsOf(bytes)
    .flatMap((row) => dump.spansIn(row, bytes))
    .map((span) => open.text.rangeOf(span.start, span.end));
}

/** VS Code cuts the hints of a line at 43 characters, unless told otherwise. */
const LONGEST_LABEL = 43;

/** Beside each row of a hexdump, the fields that start in it. */
export function bodyInlayHints(log: Log, range: Range): InlayHint[] {
  return bodiesIn(log, range.start.line, range.end.line)
    .filter((body) => body.form === 'hexdump' && body.encoding !== 'other')
    .flatMap((body) => hintsOf(openBody(log, body), range));
}

function hintsOf({ text, dump, decoded }: OpenBody, range: Range): InlayHint[] {
  // In a JSON log the rows share one line, and there is no room beside them.
  if (!dump || decoded.encoding === 'other' || (dump.rows.length > 1 && text.endLine === text.line)) return [];
  const rowsBefore = (line: number): number =>
    partitionPoint(dump.rows, (row) => text.positionAt(row.start).line < line);
  const rows = dump.rows.slice(rowsBefore(range.start.line), rowsBefore(range.end.line + 1));
  const window = { start: rows[0]?.offset ?? 0, end: (rows.at(-1)?.offset ?? -ROW_BYTES) + ROW_BYTES };
  const byRow = new Map<number, Path[]>();
  for (const value of decoded.objects) {
    for (const leaf of leavesIn({ path: [], value, omitted: false }, window)) {
      addTo(byRow, leaf.value.lead - (leaf.value.lead % ROW_BYTES), leaf.path);
    }
  }
  return rows.flatMap((row) => {
    const paths = byRow.get(row.offset);
    if (!paths) return [];
    const tooltip = paths.map((path) => abridge(formatPath(path), 200)).join('\n');
    return { position: text.rangeOf(row.start, row.end).end, label: labelOf(paths), tooltip, paddingLeft: true };
  });
}

/** The values without members that start in a window of bytes, in the order of the wire. */
function leavesIn(parent: Located, window: Span): Located[] {
  const touches = (child: Value): boolean => child.lead >= 0 && child.lead < window.end && child.end > window.start;
  const leaves = childrenOf(parent, touches).flatMap((child) => {
    // It is a tree of keys without any value.
    if (child.path.at(-1) === 'fieldsV1') return [child];
    if (child.value.type !== 'scalar') return leavesIn(child, window);
    return child.omitted || child.value.value === null ? [] : [child];
  });
  return parent.path.length === 0 ? leaves.sort((a, b) => a.value.lead - b.value.lead) : leaves;
}

/** `metadata.name, namespace`: the first with as much of its path as fits, the others by their last key. */
function labelOf([first = [], ...others]: readonly Path[]): string {
  const tail = (path: Path, keys: number): string => {
    const starts = path.flatMap((step, index) => (typeof step === 'string' ? index : []));
    return path
      .slice(starts.at(-keys) ?? 0)
      .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
      .join('')
      .replace(/^\./, '');
  };
  const rest = others.map((path) => `, ${tail(path, 1)}`).join('');
  const labels = [3, 2, 1].map((keys) => tail(first, keys) + rest);
  return abridge(labels.find((label) => label.length <= LONGEST_LABEL) ?? tail(first, 1) + rest, LONGEST_LABEL);
}
