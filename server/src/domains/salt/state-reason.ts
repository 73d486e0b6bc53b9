import { detach } from '../../core/text/detach';
import { closingQuote, unescapeText } from '../../core/text/escapes';
import { intern } from '../../core/text/memo';
import { keepEnds, quoteBriefly } from '../../secrets/quote';
import { exceptionIn } from '../system/formats/traceback';

const REASON_CHARACTERS = 240;
const COMMENT_CHARACTERS = 8000;
const STDERR = /'stderr': [ub]?(?=['"])/;
const STDOUT = /'stdout': [ub]?(?=['"])/;

// salt/states/pkg.py puts the package manager's whole output after a sentence that says nothing.
const PACKAGE_OUTPUT = /Additional info follows:\s{1,200}(?:changes:|errors:)/;
// apt, dnf and yum, pacman:  E: Could not get lock      Error: Unable to find a match
const PACKAGE_ERROR = /^[ -]{0,200}(?<error>(?:E|[Ee]rror): .{1,300})/m;

/** Enough of a comment to know it again where it is logged. */
export function openingOf(comment: string): string {
  return detach(comment.slice(0, 400));
}

export function lastLineOf(text: string | null | undefined): string | null {
  const lines = text?.trimEnd() ?? '';
  return lines.slice(lines.lastIndexOf('\n') + 1).trim() || null;
}

/** A string in a dictionary as Python prints it:  {'retcode': 3, u'stderr': u'no\nluck'} */
function pythonString(dictionary: string, key: RegExp): string | undefined {
  const match = key.exec(dictionary);
  const open = match ? match.index + match[0].length : -1;
  return match ? unescapeText(dictionary.slice(open + 1, closingQuote(dictionary, open))) : undefined;
}

export interface Failure {
  readonly comment: string;
  readonly command?: string | null | undefined;
  readonly exitCode?: number | null | undefined;
  readonly stderr?: string | null | undefined;
}

/** Why a state failed, in one line: `exit 3: giving up`, `KeyError: 'soft'`, or its comment. */
export function reasonOf({ comment, command, exitCode, stderr }: Failure): string {
  const packageError = PACKAGE_OUTPUT.test(comment) ? PACKAGE_ERROR.exec(comment)?.groups?.error : undefined;
  if (packageError) return intern(quoteBriefly(packageError, REASON_CHARACTERS));
  const exception = exceptionIn(comment);
  if (exception) return intern(quoteBriefly(exception, REASON_CHARACTERS));
  const said = comment.replace(/^\s*Command ".*" run\s*$|\n *Failures:\n.*/s, '');
  const exit = exitCode
    ? [`${command ? `\`${quoteBriefly(command, 80)}\`, ` : ''}exit ${exitCode}`, lastLineOf(stderr)]
    : [];
  const parts = [quoteBriefly(keepEnds(said, COMMENT_CHARACTERS), 160), exit.filter(Boolean).join(': ')];
  return intern(quoteBriefly(parts.filter(Boolean).join('; '), REASON_CHARACTERS));
}

/** The same from a result record, which holds the state's changes if it has any and its comment otherwise. */
export function failureInResult(result: string): Failure {
  if (!result.startsWith('{')) return { comment: result };
  // An orchestration's changes are the returns of its minions.
  const minion = /^\{u?'out': u?'highstate', u?'ret': \{u?'(?<minion>[^']+)'/.exec(result)?.groups?.minion;
  if (minion) return { comment: `Run failed on minions: ${minion}` };
  const exitCode = Number(/'retcode': (?<code>-?\d+)/.exec(result)?.groups?.code);
  if (Number.isNaN(exitCode)) return { comment: result };
  return { comment: '', exitCode, stderr: pythonString(result, STDERR) || pythonString(result, STDOUT) };
}
