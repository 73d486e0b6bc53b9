import { detach } from '../../../core/text/detach';
import type { Evidence } from '../../../core/trackers/evidence';
import { type FailedTest, REASON_LINES } from './failed-test';

// v1:  • Failure [60.373 seconds]     •! Panic in Spec Setup (BeforeEach) [0.1 seconds]
// v2:  • [FAILED] [0.012 seconds]     [BeforeSuite] [FAILED] [1.2 seconds]
export const GINKGO_REPORT =
  /^(?:(?:•\S{0,3} )?(?<old>Failure|Panic|Timeout)(?: in [\w ()]{1,60})?|(?:•|(?<node>\[\w{1,40}\])) \[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\]) \[[\d.]{1,20} seconds\]/;
// [Fail] Shop [It] sells      [FAIL] Shop [It] sells
export const GINKGO_SUMMARY =
  /^\[(?:Fail|Panic!|Timeout\.{3}|FAIL|PANICKED!|TIMEDOUT|INTERRUPTED|ABORTED)\] (?<name>\S.*)/;
export const GINKGO_RULE = /^-{30}$/;

const LOCATION = /^\S{1,400}\.go:\d{1,7}$/;
// v2 names the failure in the timeline too, but without its reason:  [FAILED] in [It] - /src/shop_test.go:33
const REASON = /^\[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\] (?!in \[)/;
const REASON_END = /^In \[[\w ]{1,40}\] at: /;
// Mar  5 08:14:06.066: text
const STAMP = /^[A-Z][a-z]{2} {1,2}\d\d? [\d:.]{12}: /;
// <*errors.errorString | 0xc0001ea1f0>:
const AROUND_ERROR = /^(?:<[^<>]{1,200}>:|occurred)$/;
const MOST_NAME_LINES = 12;

/** Without its labels and the node that failed, which a report and the summary place differently. */
export function specName(text: string): string {
  const name = text.replace(/\[[^\]]{0,200}\]/g, ' ').replace(/\s+/g, ' ');
  return name.trim() || text.replace(/[[\]]/g, '').trim();
}

/** What Ginkgo prints for a spec that failed: its containers and its text, a gap, and in time the reason. */
export class GinkgoReport {
  private part: 'name' | 'output' | 'reason' | 'rest' = 'name';
  private readonly names: string[] = [];
  private readonly reason: string[] = [];
  /** How many braces are open in Gomega's dump of a value. It gives an error's words beside that. */
  private depth = 0;

  constructor(
    private readonly version: 1 | 2,
    node: string | undefined,
    private readonly evidence: Evidence,
  ) {
    if (node) this.names.push(detach(node));
  }

  get test(): FailedTest {
    const name = specName([...new Set(this.names)].join(' '));
    return { name: name || 'without a name', reason: this.reason, evidence: this.evidence };
  }

  /** Returns whether the line is Ginkgo's own, and not something that the spec logged. */
  add(text: string): boolean {
    if (this.part === 'name') {
      if (text === '' || this.names.length > MOST_NAME_LINES) this.part = this.version === 1 ? 'reason' : 'output';
      else if (!LOCATION.test(text)) this.names.push(detach(text));
    } else if (this.part === 'output') {
      if (!REASON.test(text)) return text.startsWith('[FAILED] in [');
      this.part = 'reason';
      this.addReason(text.replace(REASON, ''));
    } else if (this.part === 'reason') {
      this.addReason(text);
    }
    return true;
  }

  private addReason(text: string): void {
    if (REASON_END.test(text) || LOCATION.test(text) || this.reason.length >= REASON_LINES) this.part = 'rest';
    else if (text.endsWith(this.depth > 0 ? '{' : '>: {')) this.depth++;
    else if (this.depth > 0) this.depth -= Number(text.startsWith('}'));
    else if (text !== '' && !AROUND_ERROR.test(text)) this.reason.push(detach(text.replace(STAMP, '')));
  }
}
