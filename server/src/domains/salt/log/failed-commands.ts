import type { LogRecord } from '../../../core/records/record';
import { detach, detachOrNull } from '../../../core/text/detach';
import { unescapeText } from '../../../core/text/escapes';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import { keepStart } from '../../../secrets/quote';
import { tellingLineOf } from '../state-reason';

export interface FailedCommand {
  readonly command: string | null;
  exitCode: number | null;
  output: string | null;
  readonly evidence: Evidence[];
  /** The last of `stdout`, `stderr`, `retcode` and `output` that was logged. */
  part: string | null;
}

// Command 'ls /opt' failed with return code: 2
const HEADING = /^Command (?:'(?<quoted>.*)'|(?<list>\[.*\])) failed with return code: (?<code>-?\d+|None)\s*$/s;
const PART = /^(?<part>stdout|stderr|retcode|output): /;
/** A message quotes far less, but a password anywhere in the command may come again in its output. */
const COMMAND_CHARACTERS = 4000;
const OUTPUT_CHARACTERS = 500;

// ['systemd-run', '--scope', 'dnf', '-y', 'install', "it's"]
const WORD_LIST = /^\[u?['"]/;
const WORD = /'(?<single>[^']*)'|"(?<double>[^"]*)"/g;
// Salt starts a package manager so, that it may outlive the minion.
const OWN_SCOPE = /^systemd-run --scope (?:--description "[^"]{0,200}" )?/;

/** Salt logs most of its own commands as Python lists. */
function asTyped(command: string): string {
  if (!WORD_LIST.test(command)) return command;
  const words = [...command.matchAll(WORD)].map(({ groups }) => unescapeText(groups?.single ?? groups?.double ?? ''));
  return words
    .map((word) => (/\s/.test(word) ? `'${word}'` : word))
    .join(' ')
    .replace(OWN_SCOPE, '');
}

/**
 * Adds a record of Salt's `cmd` module to the failed commands of its process; one failure takes up to six records.
 * Returns whether it was such a record.
 */
export function addCommandRecord(commands: FailedCommand[], record: LogRecord): boolean {
  const heading = record.head.startsWith('Command ') ? HEADING.exec(record.message.text)?.groups : undefined;
  if (heading) {
    const command = detach(keepStart(asTyped(heading.quoted ?? heading.list ?? ''), COMMAND_CHARACTERS));
    commands.push({
      command,
      exitCode: Number(heading.code) || null,
      output: null,
      evidence: [evidenceIn(record)],
      part: null,
    });
    return true;
  }
  const part = PART.exec(record.head)?.groups?.part;
  if (!part) return false;
  if (part === 'output') mergeSecondHeading(commands);
  const failed = commands.at(-1) ?? { command: null, exitCode: null, output: null, evidence: [], part: null };
  if (commands.length === 0) commands.push(failed);
  const value = record.message.text.slice(part.length + 2);
  if (part === 'retcode') failed.exitCode = Number.parseInt(value, 10);
  else if (part === 'stderr' || !failed.output)
    failed.output = detachOrNull(keepStart(tellingLineOf(value) ?? '', OUTPUT_CHARACTERS));
  failed.part = part;
  failed.evidence.push(evidenceIn(record));
  return true;
}

/** `cmd.run` logs the heading again, before `output`. */
function mergeSecondHeading(commands: FailedCommand[]): void {
  const [first, second] = commands.slice(-2);
  if (!first || !second || first.part !== 'retcode' || second.part !== null || first.exitCode !== second.exitCode)
    return;
  first.evidence.push(...second.evidence.slice(0, 1));
  commands.pop();
}
