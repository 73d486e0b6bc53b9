import type { Layout } from '../../../core/wrappers/collapsed';
import { label } from '../../../core/wrappers/collapsed';

export const HIGHSTATE_LAYOUT: Layout = {
  proof: /\bID: .{1,500}? Function: \w{1,60}\.\w{1,60} | - Result: \w{5,7}\b.{0,80} Name: /,
  starts: [
    [
      0,
      String.raw`[\w.-]{1,253}:(?= -{10} ID: | Name: )|-{10,}|Summary\b|Succeeded:|Failed:|Total (?:states run|run time):`,
    ],
    [2, '(?<! - )Name:(?= .{1,500}? - Function: )'],
    [4, `(?<! - )${label('ID|Function|Name|Result|Comment|Started|Duration|Changes')}`],
    [14, label('pid|retcode|stderr|stdout')],
  ],
};
