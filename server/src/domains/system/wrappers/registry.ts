import { withoutGroups } from '../../../core/signatures';
import { colour } from '../../../core/wrappers/colour';
import type { Wrapper } from '../../../core/wrappers/wrapper';
import { githubActions, prow } from './ci';
import { compose, cri, kubectlLogs, logcli, stern } from './containers';
import { jsonLines } from './json-lines';
import { lineNumber } from './line-number';
import { terraform, vagrant } from './provisioners';
import { bullet, gistTable, powershell, quote } from './quoting';
import { journal, rfc5424 } from './syslog';
import { timestamp } from './timestamp';
import { unnamedPrefix } from './unnamed-prefix';

/** Tried in order on what is left of a line, so one that says more comes before one that it starts like. */
export const WRAPPERS: readonly Wrapper[] = [
  journal,
  rfc5424,
  cri,
  logcli,
  jsonLines,
  quote,
  bullet,
  gistTable,
  kubectlLogs,
  prow,
  timestamp,
  lineNumber,
  vagrant,
  terraform,
  powershell,
  compose,
  stern,
  githubActions,
  colour,
  unnamedPrefix,
];

const ANY_START = new RegExp(WRAPPERS.flatMap(({ start }) => (start ? withoutGroups(start) : [])).join('|'));
export const WITHOUT_START = WRAPPERS.filter(({ start }) => !start);

/** For most lines that continue a record, this one test sets aside all wrappers but those `WITHOUT_START`. */
export function startsLikeWrapper(text: string): boolean {
  return ANY_START.test(text);
}
