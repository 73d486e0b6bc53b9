import { rangeOfMark } from '../../core/text/position';
import type { Difference } from '../../incident/baseline/comparison';
import type { Bundle } from '../incident/bundle';
import { joinFacts, lineLabel } from '../labels';
import { type Branch, group } from '../tree/branch';
import { differenceLists } from './differences';

/** A longer list would push the others out of sight. */
const MOST_UNFOLDED = 10;

/** What differs from the good run, if the bundle was compared with one. */
export function differenceBranches({ incident: { comparison }, shorten, uriOf }: Bundle): Branch[] {
  const branchOf = ({ path, mark, text, program }: Difference): Branch => ({
    node: {
      key: `${path}:${mark.line}`,
      label: text,
      description: program,
      tooltip: `${text}\n\n${joinFacts(shorten(path), lineLabel(mark.line))}`,
      uri: uriOf(path),
      range: rangeOfMark(mark),
    },
  });
  return (comparison ? differenceLists(comparison, true) : []).flatMap(({ title, rows }) =>
    group(title, rows, { branchOf }, rows.length > MOST_UNFOLDED ? 'collapsed' : 'expanded'),
  );
}
