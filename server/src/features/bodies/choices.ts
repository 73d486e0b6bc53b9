import type { Log } from '../../analysis/log';
import { partitionPoint } from '../../core/state/sorted';
import type { BodyChoice } from '../../protocol/bodies';
import { factsOf, titleOf } from './labels';
import { previousVersions } from './versions';

/** A quick pick stays quick up to about this many. */
const MOST_CHOICES = 5000;

/** The bodies that a picker offers: those around a line, if there are too many. */
export function bodyChoices(log: Log, line: number, comparable: boolean): { choices: BodyChoice[]; total: number } {
  const bodies = comparable
    ? [...previousVersions(log).keys()]
    : log.analysis.bodies.filter((body) => body.encoding !== 'other' || body.form === 'hexdump');
  const nearest = partitionPoint(bodies, (body) => body.line < line);
  const first = Math.max(0, Math.min(nearest - MOST_CHOICES / 2, bodies.length - MOST_CHOICES));
  const choices = bodies
    .slice(first, first + MOST_CHOICES)
    .map((body) => ({ line: body.line, title: titleOf(body), facts: factsOf(body) }));
  return { choices, total: bodies.length };
}
