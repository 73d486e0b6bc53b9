import type { LogRecord } from '../../../core/records/record';
import { detach } from '../../../core/text/detach';
import type { PrintedState } from './printed-state';
import { evidenceOfPhrase, resultNamed, startOnClock } from './printed-state';

export const TERSE_START = /^(?: {14})* {2}Name: /;
//  - Function: cmd.run - Result: Failed - Started: 04:54:03.359956 - Duration: 11.481 ms
const TERSE_END =
  /(?:^| )[-–] Function: (?<function>\w+\.\w+) [-–] Result: (?<result>Clean|Changed|Failed|Differs)(?: (?:[-–] )?Started: (?:[-–] )?(?<started>[\d:.]+) (?:[-–] )?Duration: (?<ms>[\d.]+))?/;
// state_tabular:  cmd.run  Failed  Name: false
const TABULAR = /^\s{0,200}(?<function>\w+\.\w+)\s+(?<result>Clean|Changed|Failed|Differs)\s+Name: (?<name>.*)/;
const NAME_CHARACTERS = 20_000;

/** States that are printed on one line each, unless a name has newlines in it. */
export class TerseStates {
  /** The lines so far of such a name. */
  private opening: { text: string; readonly line: number } | undefined = undefined;

  /** The state that a line ends. */
  read(text: string, record: LogRecord): PrintedState | undefined {
    if (TERSE_START.test(text)) this.drop();
    const { opening } = this;
    const end = TERSE_END.exec(text);
    const named =
      end && /^\s*Name: (?<name>.*)/s.exec(`${opening ? `${opening.text}\n` : ''}${text.slice(0, end.index)}`);
    const { function: called, result, started, ms, name } = (named ? end : TABULAR.exec(text))?.groups ?? {};
    if (!called) return undefined;
    this.drop();
    return {
      id: null,
      name: detach(named?.groups?.name ?? name ?? ''),
      function: detach(called),
      result: resultNamed(result),
      changed: result === 'Changed',
      line: opening?.line ?? record.line,
      endLine: record.endLine,
      startMs: startOnClock(started, record.time?.ms),
      ms: ms ? Number(ms) : null,
      comment: '',
      verdict: evidenceOfPhrase(record, text.trim()),
    };
  }

  openName(text: string, { line }: LogRecord): void {
    this.opening = { text: detach(text), line };
  }

  /** Returns whether a name is open, and so takes the line. */
  continueName(text: string): boolean {
    if (this.opening && this.opening.text.length > NAME_CHARACTERS) this.drop();
    if (this.opening) this.opening.text += `\n${detach(text)}`;
    return this.opening !== undefined;
  }

  drop(): void {
    this.opening = undefined;
  }
}
