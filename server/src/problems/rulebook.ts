import { isAtLeast, type LogRecord } from '../core/records/record';
import { LIMITS } from '../core/text/limits';
import { figure } from '../core/text/phrases';
import type { Evidence } from '../core/trackers/evidence';
import type { Observations, Observer } from '../core/trackers/observer';
import { Statement } from '../core/trackers/statement';
import type { Handling } from '../core/trackers/tracker';
import { RULES } from '../domains/registry';
import { CueFinder } from './cues';
import { Findings } from './findings';
import { judge } from './judge';
import { type Problem, SEVERITIES } from './problem';
import { speaksOfRetry } from './retry';
import type { Finding, Report, Rule } from './rule';
import type { Settings } from './settings';
import { userRule } from './user-rule';

const cues = new CueFinder(RULES.map((rule) => rule.cues ?? []));
const READS_STATEMENTS = RULES.map((rule) => rule.on.statement !== undefined);
const READS_RECORDS = RULES.map((rule) => rule.on.record !== undefined);
/** A message says what it is about early on. */
const CUE_CHARACTERS = 500;
/** A stack or a dump has nothing more to say after these; a diff or a key may. */
const CUE_LINES = { klog: 6, salt: 200, output: 200 } as const;
// Below warning level these only repeat a command, a setting or data, whatever alarming words are in them.
const ECHO =
  /^(?:\{u?'|FLAG: |Executing command |stdout: |output: |(?:Published c|C)ommand details |Rendered data |Results of YAML|Sending event: |Could not LazyLoad|Running(?::| kube))/;
const MOST_NOTES = 10;
const NO_CUES: readonly number[] = [];

function isNewsworthy(record: LogRecord, cued: readonly number[]): boolean {
  if (isAtLeast(record.level, 'warning')) return true;
  if (cued.length === 0 || !cued.some((index) => READS_STATEMENTS[index]) || ECHO.test(record.title)) return false;
  // At debug level programs dump whatever passes through them; only a retry of their own counts.
  return record.level !== 'debug' || speaksOfRetry(record.head.split('{', 1)[0] ?? '');
}

/** The rules whose cues a record holds, by their place in `RULES`. */
function cuesIn({ lines, messageStart, family }: LogRecord): readonly number[] {
  let cued = lines[0] ? cues.ownersInLine(lines[0], messageStart, CUE_CHARACTERS) : NO_CUES;
  for (let index = 1; index < lines.length && index < CUE_LINES[family]; index++) {
    const line = lines[index];
    for (const rule of line ? cues.ownersInLine(line, 0, CUE_CHARACTERS) : NO_CUES)
      if (READS_RECORDS[rule] && !cued.includes(rule)) cued = [...cued, rule];
  }
  return cued;
}

/** Whether `cuesIn` read its head and nothing else. */
function isSearchedWhole({ lines, messageStart, head }: LogRecord): boolean {
  return lines.length === 1 && head.length <= CUE_CHARACTERS && lines[0]?.text.length === messageStart + head.length;
}

class RuleReport implements Report<object> {
  awaiting = false;
  /** Its place in `RULES`, if it reads only what holds its cues. */
  readonly gate: number | undefined;

  constructor(
    readonly rule: Rule,
    private readonly findings: Findings,
  ) {
    this.gate = rule.cues && !rule.readsAll ? RULES.indexOf(rule) : undefined;
  }

  add(finding: Finding<object>): void {
    if (finding.awaits?.length) this.awaiting = true;
    this.findings.add(this.rule, finding);
  }

  learn(key: string, facts: object): void {
    this.findings.learn(this.rule, key, facts);
  }

  succeed(subject: string, evidence: Evidence): void {
    this.findings.succeed(subject, evidence);
  }
}

/** Shows records and the trackers' observations to the rules, and gives the verdict on what they find. */
export class Rulebook implements Observer {
  readonly notes = new Set<string>();
  private readonly findings = new Findings();
  private readonly listeners = new Map<string, RuleReport[]>();

  constructor(private readonly settings: Settings) {
    for (const rule of [...settings.patterns.map(userRule), ...RULES]) {
      const reporter = new RuleReport(rule, this.findings);
      for (const name of Object.keys(rule.on))
        this.listeners.set(name, [...(this.listeners.get(name) ?? []), reporter]);
    }
  }

  /** Every record passes here; one that a tracker accounts for is not judged on its own. */
  read(record: LogRecord, handling: Handling): void {
    const cued = handling === 'consumed' ? NO_CUES : cuesIn(record);
    if ((cued.length > 0 || this.settings.patterns.length > 0) && this.tell('record', record, cued)) return;
    if (handling !== 'untracked' || !isNewsworthy(record, cued)) return;
    const statement = new Statement(record);
    const searched = statement.text === record.head && isSearchedWhole(record);
    this.tell('statement', statement, searched ? cued : cues.ownersIn(statement.text));
  }

  observe<Name extends keyof Observations>(name: Name, observation: Observations[Name]): void {
    this.tell(name, observation, observation instanceof Statement ? cues.ownersIn(observation.text) : undefined);
  }

  /** Returns whether a rule accounted for it. */
  private tell<Name extends keyof Observations>(
    name: Name,
    observation: Observations[Name],
    cued: readonly number[] | undefined,
  ): boolean {
    for (const reporter of this.listeners.get(name) ?? []) {
      if (cued && reporter.gate !== undefined && !cued.includes(reporter.gate)) continue;
      if (reporter.rule.on[name]?.(observation, reporter) === true) return true;
    }
    return false;
  }

  note(text: string): void {
    if (this.notes.size < MOST_NOTES) this.notes.add(text);
  }

  /** Worst first, then in order of line. */
  finish(): Problem[] {
    if (this.findings.overflowed) {
      this.notes.add(
        `The log has more than ${figure(LIMITS.problems)} distinct problems; the rest are counted under their codes.`,
      );
    }
    const problems = this.findings.finish().flatMap((group) => {
      const { severities } = this.settings;
      const severity = Object.hasOwn(severities, group.rule.code) ? severities[group.rule.code] : undefined;
      if (severity === 'off') return [];
      const problem = judge(group);
      return severity ? { ...problem, severity } : problem;
    });
    const rank = ({ severity }: Problem): number => SEVERITIES.indexOf(severity);
    return problems.sort((a, b) => rank(a) - rank(b) || a.mark.line - b.mark.line || a.mark.start - b.mark.start);
  }
}
