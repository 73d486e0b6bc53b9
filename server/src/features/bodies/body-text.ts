import type { Log } from '../../analysis/log';
import { MappedText } from '../../core/text/mapped-text';
import type { Body } from '../../domains/http/exchanges/body';
import { announcementIn, bodyText } from '../../domains/http/exchanges/body-text';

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
