import type { Log } from '../../analysis/log';
import { decodeDump, decodeText } from '../../bodies/decode';
import type { Decoded, Undecodable } from '../../bodies/decoded';
import { Dump } from '../../bodies/dump/dump';
import { type Embedded, findEmbedded } from '../../bodies/embedded';
import { Recent } from '../../core/state/recent';
import { partitionPoint } from '../../core/state/sorted';
import { MappedText } from '../../core/text/mapped-text';
import type { Position } from '../../core/text/position';
import { announcementIn, bodyText } from '../../domains/http/exchanges/body-text';
import type { Body } from '../../domains/http/exchanges/exchange';
import { comparePositions } from '../ranges';

/** A body that has been read back and decoded. */
export interface OpenBody {
  readonly body: Body;
  readonly text: MappedText;
  /** For a hexdump, between the offsets of its values and those of its text. */
  readonly dump: Dump | undefined;
  readonly decoded: Decoded | Undecodable;
}

/** More than fit on a screen, whose hints and hovers ask for the same ones again and again. */
const MOST_KEPT = 32;
/** How many sources may write the rows of their dumps in between each other. */
const MOST_INTERLEAVED = 8;
const kept = new WeakMap<Log, Recent<Body, OpenBody>>();

export function readBody(log: Log, body: Body): OpenBody {
  const text = bodyTextIn(log, body);
  const dump = body.form === 'hexdump' ? new Dump(text.text) : undefined;
  return { body, text, dump, decoded: dump ? decodeDump(dump) : decodeText(text.text) };
}

/** Like `readBody`, but remembers the last few. */
export function openBody(log: Log, body: Body): OpenBody {
  const recent = kept.get(log) ?? new Recent<Body, OpenBody>(MOST_KEPT);
  const open = recent.take(body) ?? readBody(log, body);
  recent.set(body, open);
  kept.set(log, recent);
  return open;
}

/** The bodies that touch a range of lines, counting the line that announces each. */
export function bodiesIn(log: Log, line: number, endLine: number): Body[] {
  const { bodies } = log.analysis;
  const first = partitionPoint(bodies, (body) => body.line < line);
  const after = partitionPoint(bodies, (body) => body.line <= endLine);
  return bodies
    .slice(Math.max(0, first - MOST_INTERLEAVED), after + MOST_INTERLEAVED)
    .filter((body) => body.recordLine <= endLine && body.endLine >= line);
}

export function bodyAt(log: Log, line: number): Body | undefined {
  const bodies = bodiesIn(log, line, line);
  return bodies.length < 2 ? bodies[0] : bodies.findLast((body) => body.source === log.factsAt(line).source);
}

/** A body as client-go rendered it, unwrapped and unquoted: JSON or hexdump rows, with any `[truncated N chars]`. */
export function bodyTextIn(log: Log, body: Body): MappedText {
  const announced = log.recordsFrom(body.recordLine).filter((record) => announcementIn(record) !== undefined);
  // A collapsed line can hold several; they are in the same order as its bodies.
  const index =
    announced.length > 1
      ? log.analysis.bodies.filter(({ recordLine }) => recordLine === body.recordLine).indexOf(body)
      : 0;
  const record = announced[Math.max(0, index)];
  return record ? bodyText(record) : new MappedText('', body.line);
}

/** The structs and JSON documents in the record of a line. The pass does not list these. */
export function embeddedIn(log: Log, line: number): Embedded[] {
  const message = log.recordAt(line)?.message;
  return message?.text.includes('{') ? findEmbedded(message) : [];
}

export function embeddedAt(candidates: readonly Embedded[], position: Position): Embedded | undefined {
  return candidates.find(
    ({ range }) => comparePositions(range.start, position) <= 0 && comparePositions(position, range.end) < 0,
  );
}
