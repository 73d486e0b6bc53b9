import type { Claim, Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';

// goroutine 119 [running]:
export const GOROUTINE = /^\s*goroutine \d+ (?:gp=[^[]{1,80})?\[/;

// A call, its file, who started the goroutine, a gap, or the API server's trailer to a 500
const STACK_LINE =
  /^(?:\s*$|\s|created by |panic[(:]|\[signal |runtime stack:|logging error output:|\.\.\.|[^\s(]+\(.*\)$|\S+\.(?:go|s):\d+(?: |$))/;
// A frame that something was written into, or that was cut:  …(*decoder).Decode(0xc000708f50, 0x
const TORN_FRAME = /\w\(\{?0x[\da-f]|\.go:\d{1,7} \+0x/;

export function continuesStack(text: string): boolean {
  return GOROUTINE.test(text) || STACK_LINE.test(text) || TORN_FRAME.test(text);
}

class PanicRecord extends TextRecord {
  /** The names of functions in a dump of goroutines tell of no failure. */
  override get gist(): string {
    return this.level === 'none' ? this.head : super.gist;
  }

  override claim(text: string): Claim {
    return continuesStack(text) ? 'certain' : 'no';
  }
}

export const goPanic: Format = {
  name: 'go-panic',
  family: 'output',
  examples: [
    [
      'panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:7 +0x1d',
      'fatal',
    ],
    ['fatal error: concurrent map writes', 'fatal'],
    ['goroutine 1 [chan receive]:\nmain.run(0xc000010000)\n\t/src/main.go:9 +0x25', 'none'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (/^(?:panic|fatal error): /.test(text)) return new PanicRecord(goPanic, payload, 'fatal');
    return GOROUTINE.test(text) ? new PanicRecord(goPanic, payload, 'none') : undefined;
  },
};
