import type { Claim, Format } from '../../../core/records/format';
import { NO_FIELDS, type PairSpan } from '../../../core/records/pairs';
import { type Level, levelNamed } from '../../../core/records/record';
import { TextRecord } from '../../../core/records/text-record';
import { jsonMembers } from '../../../core/text/json-members';
import type { MappedText } from '../../../core/text/mapped-text';
import type { Payload } from '../../../core/wrappers/wrapper';

const LEVELS = 'DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|DPANIC|PANIC|FATAL';
// An ISO stamp has come off as a wrapper. controller-runtime's was a float until 0.14:  1.6630e+09	ERROR	…
const HEADER = new RegExp(
  String.raw`^(?<stamp>\d\.\d{1,20}e\+09|\d{10}\.\d{1,9})?(?<margin>\s{0,12})(?<level>${LEVELS}|${LEVELS.toLowerCase()}|LEVEL\(-\d{1,2}\))(?<gap>\t| {1,12})`,
);
// The logger and the caller:  controller.web	web/sync.go:41
// Without tabs, only its shape separates one from a first word.
const TABBED_NAMES = /(?:(?:envoy \w{1,40} )?[^\s{]{1,200}\t(?!\{"|thread=)){0,2}/y;
const SPACED_NAMES = /(?:(?:[^\s{]{1,200} {2,12}|[a-z][\w-]{0,80}[./-][\w./:-]{0,200}\w )(?![{ ])){0,2}/y;
// zap puts a space after the colon, which Go's own JSON, as a message may quote it, does not.
const CONTEXT = /\s\{"[^"]{1,200}": /;
// sigs.k8s.io/controller-runtime/pkg.(*Controller).Start     main.main     	/go/src/web/main.go:7
const FRAME =
  /^(?:[\w.~/-]{1,300}\.(?:\(\*?[\w.[\]]{1,100}\)\.)?[\w.[\]-]{1,200}|\s{0,16}\S{1,400}\.(?:go|s):\d{1,7})$/;
/** Talos writes zap's records to the kernel's log, with this in place of the time and the level. */
const TALOS = '[talos] ';
const TALOS_FAILURE = /"error": "|\(Failed\): |: failed(?::|$)|^\[talos\] (?:failed|error)\b/;

class ZapRecord extends TextRecord {
  private contextStart: number | undefined = undefined;

  constructor(
    payload: Payload,
    level: Level,
    messageStart: number,
    private readonly namesStart: number,
    stamp: string | null,
  ) {
    super(zap, payload, level, messageStart, stamp);
  }

  override get logger(): string | null {
    return this.payload.text.text.slice(this.namesStart, this.messageStart).trim().split(/\s+/).at(-1) || null;
  }

  override get title(): string {
    return this.context < 0 ? this.head : this.head.slice(0, this.context).trimEnd();
  }

  override get gist(): string {
    return this.withError(this.title);
  }

  override claim(text: string): Claim {
    if (FRAME.test(text)) return 'certain';
    return text.startsWith('\t') ? 'likely' : 'no';
  }

  protected override get fieldText(): MappedText {
    return this.payload.text.slice(this.messageStart + this.context + 1);
  }

  protected override readFields(): ReadonlyMap<string, PairSpan> {
    return this.context < 0 ? NO_FIELDS : jsonMembers(this.fieldText.text);
  }

  /** Where the white space before the JSON context stands in the head, or -1. */
  private get context(): number {
    this.contextStart ??= this.head.search(CONTEXT);
    return this.contextStart;
  }
}

/** zap's console encoder, the default of controller-runtime and so of most operators. A terminal makes its tabs spaces. */
export const zap: Format = {
  name: 'zap',
  family: 'output',
  examples: [
    [
      '2025-03-02T08:15:20Z\tERROR\tcontroller.web\tReconciler error\t{"error": "gone"}\nsigs.k8s.io/controller-runtime/pkg.(*Controller[...]).Start.func1\n\t/go/c.go:1',
      'error',
    ],
    ['2025-03-02T08:15:20.451Z        WARN    setup   slow start\nmain.main\n        /src/main.go:7', 'warning'],
    ['1.6630e+09 ERROR Reconciler error {"name": "web"}', 'error'],
    ['2025-03-02T08:15:20Z\tinfo\tads\tpush done', 'info'],
    ['2025-03-02T08:15:20Z\tLEVEL(-2)\tcache hit', 'debug'],
    ['2025-03-02T08:15:20Z\tcritical\tenvoy main external/server.cc:113\tno listener\tthread=15', 'fatal'],
    ['[   58.904471] [talos] controller failed {"controller": "k8s.NodeApply", "error": "no route"}', 'error'],
    ['[   41.220318] [talos] service[kubelet](Running): Health check successful', 'info'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (text.startsWith(TALOS)) {
      const level = TALOS_FAILURE.test(text) ? 'error' : 'info';
      return new ZapRecord(payload, level, TALOS.length, TALOS.length, null);
    }
    const header = HEADER.exec(text);
    if (!header?.groups) return undefined;
    const { stamp = null, margin = '', level = '', gap } = header.groups;
    const tabbed = gap === '\t';
    // Many logs start with a level and a space. Java's and Python's pad theirs too, and have stacks of their own.
    const dated = stamp !== null || payload.stamp !== null;
    const named = level === level.toUpperCase();
    if (tabbed ? !named && !dated : !(dated && margin.length > (stamp ? 0 : 1)) && !(named && CONTEXT.test(text)))
      return undefined;
    const names = tabbed ? TABBED_NAMES : SPACED_NAMES;
    names.lastIndex = header[0].length;
    names.test(text);
    const rank = level.startsWith('LEVEL') ? 'debug' : levelNamed(level);
    return new ZapRecord(payload, rank, names.lastIndex, header[0].length, stamp);
  },
};
