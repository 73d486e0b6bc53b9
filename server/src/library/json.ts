// From what the engine found to the JSON of protocol/json.ts.

import type { Body, Exchange } from '../domains/http/exchanges/exchange';
import type { Job, State } from '../domains/salt/job';
import type { Hit } from '../features/filter/query';
import { type Gap, sentenceOf } from '../features/incident/gaps';
import { CauseIds } from '../features/incident/ids';
import { type JoinedJob, jobJson as joinedJobJson } from '../features/jobs/joined-jobs';
import type { Check } from '../host/check';
import type { LogReading } from '../host/threads/task';
import type { Comparison, Difference } from '../incident/baseline/comparison';
import type { Cause } from '../incident/cause';
import type { Occurrence, Problem } from '../problems/problem';
import { pathOfSubject } from '../problems/subject';
import type {
  BaselineJson,
  BodyJson,
  CauseJson,
  CheckJson,
  FileJson,
  GapJson,
  IncidentJson,
  JobJson,
  JoinedJobJson,
  ProblemJson,
  RecordJson,
  RequestJson,
  StateJson,
} from '../protocol/json';
import type { CheckOptions } from '../protocol/library';
import { maskSecrets } from '../secrets/mask';
import { quoteBriefly } from '../secrets/quote';

const linesOf = (evidence: readonly Occurrence[]): number[] =>
  [...new Set(evidence.map(({ line }) => line + 1))].sort((a, b) => a - b);

const lineOrNull = (line: number | null | undefined): number | null => (typeof line === 'number' ? line + 1 : null);

function problemJson(problem: Problem): ProblemJson {
  const { code, kind, severity, recovered, message, explanation, command, sources, count, delays } = problem;
  return {
    code,
    kind,
    severity,
    recovered,
    message,
    explanation,
    command,
    line: problem.mark.line + 1,
    first: problem.first?.text ?? null,
    last: problem.last?.text ?? null,
    sources,
    count,
    lines: linesOf(problem.evidence),
    recoveryLine: lineOrNull(problem.recovery?.line),
    ...(kind === 'backoff' ? { delays } : {}),
  };
}

function requestJson({ line, responseLine, method, url, status, time, ms, guessed, cause }: Exchange): RequestJson {
  const lines = { line: line + 1, responseLine: lineOrNull(responseLine) };
  return {
    ...lines,
    method,
    url: url && maskSecrets(url),
    status,
    time: time?.text ?? null,
    ms,
    guessed,
    causeLine: lineOrNull(cause?.mark.line),
  };
}

function bodyJson({ line, endLine, encoding, kind, name, namespace, truncated, direction }: Body): BodyJson {
  return { line: line + 1, endLine: endLine + 1, encoding, kind, name, namespace, truncated, direction };
}

function stateJson({ id, name, function: called, result, ms, line, changed, attempts }: State): StateJson {
  return {
    id: id && maskSecrets(id),
    name: name && maskSecrets(name),
    function: called,
    result,
    ms,
    line: line + 1,
    changed,
    attempts,
  };
}

function jobJson(job: Job): JobJson {
  const { jid, function: called, minion, user, origin, line, returnLine, time, outcome, guessed, states } = job;
  const lines = { line: line + 1, returnLine: lineOrNull(returnLine) };
  return {
    jid,
    function: called,
    minion,
    user,
    origin,
    ...lines,
    time: time?.text ?? null,
    outcome,
    guessed,
    states: states.map(stateJson),
  };
}

export function fileJson({ path, analysis }: LogReading): FileJson {
  const { lineCount, recognised, formats, wrappers, notes } = analysis;
  return {
    path,
    lines: lineCount,
    recognised,
    formats,
    wrappers,
    notes,
    problems: analysis.problems.map(problemJson),
    requests: analysis.exchanges.map(requestJson),
    bodies: analysis.bodies.map(bodyJson),
    jobs: analysis.jobs.map(jobJson),
    jids: [...new Set(analysis.jidMentions.map(({ jid }) => jid))],
  };
}

function causeJson(cause: Cause, ids: CauseIds, explain: boolean): CauseJson {
  const { code, severity, standing, message, explanation, command, subject, path, mark, because, problems, effects } =
    cause;
  const paths = [...new Set(problems.map((placed) => placed.path))];
  return {
    id: ids.of(cause),
    code,
    severity,
    standing,
    message,
    explanation,
    command,
    url: cause.url,
    reason: cause.reason?.id ?? null,
    subject: subject?.name ? { kind: subject.kind, name: quoteBriefly(pathOfSubject(subject), 500) } : null,
    path,
    line: mark.line + 1,
    evidence: paths.map((own) => ({
      path: own,
      lines: linesOf(problems.flatMap((placed) => (placed.path === own ? placed.problem.evidence : []))),
    })),
    ...(cause.change && {
      change: { text: cause.change.text, path: cause.change.path, line: cause.change.mark.line + 1 },
    }),
    ...(because === null ? {} : { because, confidence: cause.confidence }),
    ...(cause.siblings.length > 0 && {
      siblings: cause.siblings.map((own) => ({
        id: ids.of(own),
        message: own.message,
        path: own.path,
        line: own.mark.line + 1,
      })),
    }),
    ...(explain && { signals: cause.signals, grounds: cause.grounds }),
    ...(cause.likeness && { baseline: cause.likeness }),
    effects: effects.map((effect) => causeJson(effect, ids, explain)),
  };
}

export function gapJson(gap: Gap): GapJson {
  return { path: gap.path, reason: sentenceOf(gap) };
}

function incidentJson(check: Check, { limit, files = true, explain = false }: CheckOptions): IncidentJson {
  const { state, verdict, causes } = check.incident;
  const ids = new CauseIds(check);
  const listed = causes.slice(0, limit);
  return {
    state,
    verdict,
    ...(listed.length < causes.length && { omitted: causes.length - listed.length }),
    ...(!files && { exposures: ids.exposures.map((cause) => causeJson(cause, ids, false)) }),
    causes: listed.map((cause) => causeJson(cause, ids, explain)),
    gaps: check.gaps.map(gapJson),
  };
}

function baselineJson(comparison: Comparison): BaselineJson {
  const { sharedSources, notes, newMessages, missingMilestones, changedSteps } = comparison;
  const placed = ({ text, program, path, mark }: Difference): BaselineJson['missingMilestones'][number] => ({
    text,
    program,
    path,
    line: mark.line + 1,
  });
  return {
    sharedSources,
    notes,
    newMessages: newMessages.map((row) => ({ ...placed(row), level: row.level, count: row.count })),
    missingMilestones: missingMilestones.map(placed),
    changedStates: changedSteps.map((row) => ({ ...placed(row), change: row.change })),
  };
}

/** What `inspect` prints. */
export function filesJson(files: readonly FileJson[], configFiles: readonly string[]): Omit<CheckJson, 'incident'> {
  return { version: 1, files, ...(configFiles.length > 0 && { configuration: { files: configFiles } }) };
}

export function verdictJson(check: Check, options: CheckOptions): Pick<CheckJson, 'incident' | 'baseline'> {
  const { comparison } = check.incident;
  return { incident: incidentJson(check, options), ...(comparison && { baseline: baselineJson(comparison) }) };
}

export function recordJson({ entry, isContext }: Hit, path: string): RecordJson {
  const { line, lines, level, source, pid, records, texts } = entry;
  return {
    path,
    line: line + 1,
    endLine: (lines.at(-1) ?? line) + 1,
    time: records[0]?.time?.text ?? null,
    level: level === 'none' ? null : level,
    source: source || null,
    pid,
    context: isContext,
    text: texts.join('\n'),
  };
}

export function jobsJson(jobs: readonly JoinedJob[], jid: string | undefined): { version: 1; jobs: JoinedJobJson[] } {
  return { version: 1, jobs: jobs.map((job) => joinedJobJson(job, jid !== undefined)) };
}
