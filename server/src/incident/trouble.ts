import type { Service } from '../problems/dependencies';
import type { Problem } from '../problems/problem';
import type { Subject } from '../problems/subject';
import { agree } from '../problems/subject';
import { isActive } from './cause';
import { spanOver } from './clocks';
import { innermostOf } from './innermost';
import type { Judged } from './judged';
import { thatTell, worseFirst } from './judged';
import type { Services } from './services';
import { severityWhenOver } from './severity';

/** One failure with all its tellings, before it is linked to others. It stands as the worst of them does. */
export interface Trouble extends Judged {
  /** The first says it best, and is this one's own `problem`. */
  readonly tellings: readonly Judged[];
  /** The service that is in trouble. */
  readonly service: Service | undefined;
}

/** One problem may be of several things that fail alike, such as a workload's replicas. */
const MOST_SUBJECTS = 10;

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)(?=:)/;

/** Tellings with one key are one failure. */
function keyOf({ problem }: Judged, services: Services): string {
  const { code, subject, role, chosen, excuse } = problem;
  if (chosen) return problem.id;
  // An excuse that has not held no longer sets it apart.
  const id = excuse ? problem.id.replace(` ${excuse} `, ' ') : problem.id;
  if (role === 'catch-all') return innermostOf(problem) ?? id.slice(code.length).toLowerCase();
  if (subject?.kind !== 'endpoint' || subject.name === null || !code.startsWith('net.')) return id;
  return `endpoint ${services.ofSubject(subject)?.name ?? subject.name.replace(LOOPBACK, '')}`;
}

function serviceOf({ problem, finality, source }: Judged, services: Services): Service | undefined {
  if (problem.subject && problem.role !== 'catch-all') return services.ofSubject(problem.subject);
  return finality === 'exit' ? services.ofProgram(source.program) : undefined;
}

export function subjectsOf({ tellings }: Trouble): Subject[] {
  const failed = tellings
    .slice(0, MOST_SUBJECTS)
    .flatMap(({ problem: { subject, unrecovered } }) => [
      subject,
      ...unrecovered.slice(0, MOST_SUBJECTS).map(({ awaits }) => awaits[0]?.subject),
    ]);
  return failed.flatMap((subject) => subject ?? []);
}

/** A table, an event and a node's log name one thing in more or less detail, and so do not share a key. */
function keysBySubject({ problem: { code, role, chosen, unrecovered } }: Judged): string[] {
  if (role === 'catch-all' || chosen) return [];
  return unrecovered.slice(0, MOST_SUBJECTS).flatMap(({ awaits: [failed] }) => {
    const whole = failed?.subject.of?.of ? failed.subject.of : undefined;
    return failed && whole?.name ? `${code} ${failed.name} ${whole.name}` : [];
  });
}

/** Namesakes in two namespaces do not. */
const mayShareWhole = (a: Problem, b: Problem): boolean => agree(a.subject?.of?.of ?? null, b.subject?.of?.of ?? null);

/** One telling's recovery is that of the others which ended with it. */
function sharingRecovery(tellings: readonly Judged[]): Judged[] {
  const recoveredMs = spanOver(
    tellings.map(({ standing, span, finality }) => (standing === 'recovered' && !finality ? span : undefined)),
  )?.toMs;
  return tellings.map((telling) => {
    const { standing, span, finality, problem } = telling;
    const ended =
      standing === 'ongoing' &&
      !finality &&
      !problem.chosen &&
      span &&
      recoveredMs !== undefined &&
      Math.abs(span.toMs - recoveredMs) <= 2000;
    return ended ? { ...telling, standing: 'recovered', severity: severityWhenOver(telling) } : telling;
  });
}

/** The same failure, told by several callers, levels or files, is one. */
export function troublesOf(judged: readonly Judged[], services: Services): Trouble[] {
  const byKey = new Map<string, Judged[]>();
  const sets: Judged[][] = [];
  for (const telling of judged) {
    // What is routine in one place must not lend its evidence to a failure in another.
    const keys = [keyOf(telling, services), ...keysBySubject(telling)].map(
      (key) => `${telling.standing === 'routine'} ${key}`,
    );
    // Within one log the rules have told apart what differs, such as two containers of a pod.
    const suits = (set: readonly Judged[]): boolean =>
      set.every(({ path, problem }) => path !== telling.path && mayShareWhole(problem, telling.problem));
    const tellings = keys.map((key) => byKey.get(key)).find((set, index) => set && (index === 0 || suits(set))) ?? [];
    if (tellings.push(telling) === 1) sets.push(tellings);
    for (const key of keys) if (!byKey.has(key)) byKey.set(key, tellings);
  }
  return sets.flatMap((set) => {
    const tellings = sharingRecovery(set).sort(worseFirst);
    const [worst] = thatTell(tellings);
    if (!worst) return [];
    // Of those that still hold, the longest headline knows most.
    const equals = tellings.filter(
      ({ standing, problem }) =>
        isActive(standing) === isActive(worst.standing) &&
        problem.code === worst.problem.code &&
        problem.excuse === worst.problem.excuse,
    );
    const best = equals.reduce((a, b) =>
      b.problem.role !== 'catch-all' && b.problem.headline.length > a.problem.headline.length ? b : a,
    );
    const { standing, severity, finality } = worst;
    const span = spanOver(tellings.map((telling) => telling.span));
    const others = tellings.filter((telling) => telling !== best);
    return {
      ...best,
      standing,
      severity,
      finality,
      span,
      tellings: [best, ...others],
      service: serviceOf(best, services),
    };
  });
}
