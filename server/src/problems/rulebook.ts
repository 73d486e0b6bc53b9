import { PeriodFilter } from '../core/records/period';
import type { LogRecord } from '../core/records/record';
import { LIMITS } from '../core/text/limits';
import { formatNumber } from '../core/text/phrases';
import { type Observations, type Observer, reportInternalError } from '../core/trackers/observer';
import type { Handling } from '../core/trackers/tracker';
import { KnownSecrets } from '../secrets/known';
import { ChangeLog } from './changes';
import type { Digest } from './digest';
import { Findings, RuleReport } from './findings';
import type { Group } from './group';
import { joinGroups } from './join';
import { judge, type LogFacts } from './judge';
import type { Cued, Knowledge } from './knowledge';
import { groupsOf, type KnownMessage } from './known-message';
import type { Listener } from './listeners';
import { withoutMuted } from './muting';
import { bySeverity, type Problem } from './problem';
import type { Profiler } from './profile/profiler';
import { Runs } from './runs';
import type { Settings } from './settings';
import { Statement } from './statement';
import { type UserRules, userRulesOf } from './user-rules';

const MOST_NOTES = 10;
const NO_CUES: Cued = [];

/** Shows records and the trackers' observations to the rules, and judges what they find. */
export class Rulebook implements Observer {
  readonly notes = new Set<string>();
  /** Whether one of the user's rules has matched, which shows that the log is one that they were written for. */
  matchedUserRule = false;
  readonly changes: ChangeLog;
  readonly period: PeriodFilter | undefined;
  private readonly remarks = new Set<string>();
  private readonly runs = new Runs();
  private readonly findings: Findings;
  private readonly reports: readonly RuleReport[];
  private readonly user: UserRules | undefined;
  private readonly userReports: readonly RuleReport[];

  constructor(
    private readonly knowledge: Knowledge,
    private readonly settings: Settings,
    private readonly profiler?: Profiler,
  ) {
    this.period = settings.period && new PeriodFilter(settings.period);
    this.changes = new ChangeLog(knowledge.changeReaders, this.period);
    const { since = 'the start', until = 'the end' } = settings.period ?? {};
    if (this.period) this.remark(`Only the records from ${since} to ${until} were checked.`);
    this.findings = new Findings(knowledge, this.runs);
    this.reports = knowledge.rules.map((rule) => new RuleReport(rule, this.findings));
    this.user = userRulesOf(knowledge, settings.ruleFiles);
    this.userReports = (this.user?.rules ?? []).map((rule) => new RuleReport(rule, this.findings));
  }

  /** Every record passes here; one that a tracker accounts for is not judged on its own. */
  read(record: LogRecord, handling: Handling): void {
    this.runs.add(record, handling);
    this.profiler?.add(record, handling);
    const isTaken = this.user !== undefined && this.readByUser(this.user, record);
    const cued = handling === 'consumed' ? NO_CUES : this.knowledge.cuedByRecord(record);
    if (cued.length > 0 && cued.includes(this.knowledge.changesPlace)) this.changes.read('record', record);
    if (cued.length > 0 && this.tell(record, this.knowledge.listenersOf('record').cuedBy(cued))) return;
    if (isTaken) return;
    const statement = handling === 'untracked' && this.knowledge.statementOf(record, cued);
    if (statement) this.hear(statement);
  }

  observe<Name extends keyof Observations>(name: Name, observation: Observations[Name]): void {
    // A saved event has a time, and is no record.
    const ms = this.period && observation instanceof Statement ? observation.record.ms : null;
    if (ms !== null && !this.period?.has(ms)) return;
    this.profiler?.observe(name, observation);
    this.changes.read(name, observation);
    if (observation instanceof Statement) this.hear(observation);
    else this.tell(observation, this.knowledge.listenersOf(name).all);
  }

  note(text: string): void {
    if (this.notes.size < MOST_NOTES) this.notes.add(text);
  }

  remark(text: string): void {
    if (this.remarks.size < MOST_NOTES) this.remarks.add(text);
  }

  /** Those that have been reported as exposed. */
  exposedSecrets(): KnownSecrets {
    const secrets = new KnownSecrets();
    for (const [value, what] of this.findings.secrets) secrets.learn(value, what);
    return secrets;
  }

  finish(
    secrets: KnownSecrets,
  ): Pick<Digest, 'links' | 'remarks' | 'problems' | 'muted' | 'successes' | 'runs' | 'changes' | 'profile'> {
    if (this.findings.groups.overflowed) {
      this.notes.add(
        `The log has more than ${formatNumber(LIMITS.problems)} distinct problems; the least important are only counted under their codes.`,
      );
    }
    const log = { secrets, reasonIn: this.knowledge.reasonIn, sequelOf: this.runs.outcomes.finish() };
    const found = joinGroups(this.findings.groups.all()).flatMap((group) => this.judge(group, log) ?? []);
    const problems = withoutMuted(found, this.settings);
    const muted = found.length - problems.length;
    problems.sort((a, b) => bySeverity(a, b) || a.mark.line - b.mark.line || a.mark.start - b.mark.start);
    return {
      problems,
      muted,
      remarks: [...this.remarks],
      changes: this.changes.finish(secrets),
      ...(this.profiler && { profile: this.profiler.finish(secrets) }),
      ...(this.user && { links: this.user.links }),
      successes: this.findings.recoveries.successes(),
      runs: this.runs.finish(secrets),
    };
  }

  /** Returns whether one of the user's rules has found a failure in it. */
  private readByUser(user: UserRules, record: LogRecord): boolean {
    const cued = user.cuedBy(record);
    if (cued.length === 0) return false;
    const readings = user.readingsOf(record);
    for (const { known, statement } of user.lookUp(readings, cued)) {
      this.matchedUserRule = true;
      this.takeNews(known, statement);
    }
    const isTaken = cued.some((place) => {
      const report = this.userReports[place];
      return report && readings.some((reading) => report.rule.on.statement?.(reading, report));
    });
    this.matchedUserRule ||= isTaken;
    return isTaken;
  }

  private hear(statement: Statement): void {
    const { knowledge, user } = this;
    const classification = knowledge.classify(statement.text);
    statement.program = knowledge.programOf(statement.record.source);
    const messages = knowledge.lookUp(statement, classification);
    for (const message of messages) if (message.kind === 'success') this.takeNews(message, statement);
    if (messages[0]?.kind === 'milestone') this.takeNews(messages[0], statement);
    statement.known = user?.knownIn(statement.record) ?? messages[0];
    if (statement.known?.kind !== 'data') this.tell(statement, classification.listeners);
  }

  private takeNews(known: KnownMessage, statement: Statement): void {
    if (known.kind === 'milestone') {
      this.runs.reach(known.reached, statement.record);
      this.profiler?.reach(known.reached, statement.record);
    }
    if (known.kind === 'success')
      for (const operation of known.succeeds(groupsOf(known, statement), statement))
        this.findings.recoveries.succeed(operation, statement.evidence(), 'logged');
  }

  /** Returns whether a rule accounted for it. */
  private tell<Name extends keyof Observations>(
    observation: Observations[Name],
    listeners: readonly Listener<Name>[],
  ): boolean {
    for (const { handle, place } of listeners) {
      const report = this.reports[place];
      if (!report) continue;
      try {
        if (handle(observation, report) === true) return true;
      } catch (error) {
        reportInternalError(error, report.rule.code, this);
      }
    }
    return false;
  }

  private judge(group: Group, log: LogFacts): Problem | undefined {
    const { severities } = this.settings;
    const { code } = group.rule;
    const own = this.user?.fixed.has(code) ? group.severity : undefined;
    const severity = Object.hasOwn(severities, code) ? severities[code] : own;
    try {
      return judge(group, severity === 'off' ? undefined : severity, log);
    } catch (error) {
      reportInternalError(error, code, this);
      return undefined;
    }
  }
}
