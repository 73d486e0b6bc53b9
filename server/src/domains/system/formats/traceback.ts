import type { Claim, Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';
import type { MappedText } from '../../../core/text/mapped-text';

// salt.exceptions.SaltClientError: Unable to sign_in to master
const EXCEPTION =
  /^\s*(?<text>[A-Za-z_][\w.]{0,200}(?:Error|Exception|Exit|Interrupt|Timeout|Failure|NotFound)?(?<=[a-z])(?:: .*)?)$/;
const LIKE_EXCEPTION = /^\s*[\w.]{0,200}(?:Error|Exception|Exit|Interrupt|Timeout|error)(?::|$)/;

/** The last exception that a Python traceback names: `KeyError: 'soft'`. */
export function exceptionIn(text: string): string | undefined {
  const start = text.lastIndexOf('Traceback (most recent call last)');
  if (start < 0) return undefined;
  const lines = text.slice(start).split('\n');
  const lastFrame = lines.findLastIndex((line) => /^\s*File "/.test(line));
  const after = lines.slice(lastFrame + 1);
  return (
    after.find((line) => LIKE_EXCEPTION.test(line)) ?? after.slice(1).find((line) => EXCEPTION.test(line))
  )?.trim();
}

class TracebackRecord extends TextRecord {
  private ended = false;

  override claim(text: string): Claim {
    if (this.ended) return 'no';
    return /^(?:\s|File ")/.test(text) || LIKE_EXCEPTION.test(text) ? 'certain' : 'likely';
  }

  override append(line: MappedText): void {
    const afterFrame = /^\s*File "/.test(this.lines.at(-1)?.text ?? '');
    super.append(line);
    this.ended = LIKE_EXCEPTION.test(line.text) || (!afterFrame && !/^(?:\s|File ")/.test(line.text));
  }
}

/** A Python traceback outside any record: Salt's own programs crashing. */
export const traceback: Format = {
  name: 'traceback',
  family: 'output',
  examples: [
    ['Traceback (most recent call last):\n  File "x.py", line 1, in <module>\n    main()\nKeyError: 1', 'error'],
  ],
  open: (payload) =>
    payload.text.text.startsWith('Traceback (most recent call last)')
      ? new TracebackRecord(traceback, payload, 'error')
      : undefined,
};
