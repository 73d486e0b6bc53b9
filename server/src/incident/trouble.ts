import type { Service } from '../problems/dependencies';
import type { Problem } from '../problems/problem';
import { spanOver } from './clocks';
import type { Services } from './services';
import type { Judged } from './standing';
import { worseFirst } from './standing';

/** One failure with all its tellings, before it is linked to others. It stands as the worst of them does. */
export interface Trouble extends Judged {
  /** The first says it best, and is this one's own `problem`. */
  readonly tellings: readonly Judged[];
  /** The service that is in trouble. */
  readonly service: Service | undefined;
}

// Any failure can end in these, so to share one shows nothing.
const COMMONPLACE =
  /^(?:context (?:canceled|cancelled|deadline exceeded)|(?:unexpected )?eof|exit status|timed out waiting for the condition|\W*not found|no such file or directory|permission denied|connection refused|i\/o timeout)\W*$/;
const LEAST_WORDS = 3;

/** The innermost of its errors that says enough to tell one failure from another, with all that it wraps. */
export function innermostOf({ chain }: Problem): string | undefined {
  const index = chain.findLastIndex(
    (link) => !COMMONPLACE.test(link) && (link.match(/[a-z]{2,}/g)?.length ?? 0) >= LEAST_WORDS,
  );
  return index < 0 ? undefined : chain.slice(index).join(': ');
}

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)(?=:)/;

/** Tellings with one key are one failure. */
function keyOf({ problem }: Judged, services: Services): string {
  const { id, code, subject, role, chosen } = problem;
  if (chosen) return id;
  if (role === 'catch-all') return innermostOf(problem) ?? id.slice(code.length).toLowerCase();
  if (subject?.kind !== 'endpoint' || subject.name === null || !code.startsWith('net.')) return id;
  return `endpoint ${services.ofSubject(subject)?.name ?? subject.name.replace(LOOPBACK, '')}`;
}

function serviceOf({ problem, source }: Judged, services: Services): Service | undefined {
  if (problem.subject && problem.role !== 'catch-all') return services.ofSubject(problem.subject);
  return problem.finality === 'exit' ? services.ofProgram(source.program) : undefined;
}

/** The same failure, told by several callers, levels or files, is one. */
export function troublesOf(judged: readonly Judged[], services: Services): Trouble[] {
  const byKey = new Map<string, Judged[]>();
  for (const telling of judged) {
    // What is routine in one place must not lend its evidence to a failure that goes on in another.
    const key = `${telling.standing === 'routine'} ${keyOf(telling, services)}`;
    byKey.get(key)?.push(telling) ?? byKey.set(key, [telling]);
  }
  return [...byKey.values()].flatMap((tellings) => {
    const [best] = tellings.sort((a, b) => worseFirst(a, b) || b.problem.count - a.problem.count);
    if (!best) return [];
    return { ...best, tellings, span: spanOver(tellings.map(({ span }) => span)), service: serviceOf(best, services) };
  });
}
