import { serviceSubject } from '../problems/dependencies';
import type { Subject } from '../problems/subject';
import { isActive } from './cause';
import type { Judged, Surroundings } from './judged';
import { persists } from './rhythm';
import { lowered, severityWhenOver } from './severity';

/** With so many files it is a collector that ran the commands, and some of those always fail. */
const COLLECTED_LOGS = 20;
/** What happened this long before the objects were saved, and left no mark on them, is over. */
const LONG_AGO_MS = 300_000;

/** State outranks a log: where objects were saved beside the logs, what they show to be well is judged more mildly. */
export function bySavedState(judged: Judged, { successes, services, history }: Surroundings): Judged {
  const { problem, finality, source, rhythm, standing, severity } = judged;
  if (!successes.hasState || problem.chosen || !isActive(standing) || finality === 'current' || finality === 'result')
    return judged;
  const milder: Judged = { ...judged, severity: lowered(severity) };
  const over: Judged = { ...judged, standing: 'recovered', severity: severityWhenOver(judged) };
  // Nothing says when it happened.
  if (!rhythm && source.subject) return successes.showWell(source.subject) ? over : milder;
  if (!rhythm)
    return problem.role === 'catch-all' && history.logs.length >= COLLECTED_LOGS
      ? { ...judged, severity: 'info' }
      : milder;
  const service = services.ofProgram(source.program);
  const isWell = (subject: Subject | null | undefined): boolean => Boolean(subject && successes.showWell(subject));
  const [ownIsWell, serviceIsWell] = [isWell(source.subject), isWell(service && serviceSubject(service))];
  const isLongAgo = history.endMs - rhythm.toMs > Math.max(LONG_AGO_MS, 3 * rhythm.gapMs);
  if (!service && isLongAgo) return over;
  if (standing === 'fatal') return ownIsWell || serviceIsWell ? over : judged;
  const isAboutWell = problem.role === 'catch-all' && isWell(problem.subject);
  if (ownIsWell || isAboutWell) return persists(rhythm) && !isLongAgo ? milder : over;
  return serviceIsWell && problem.role === 'catch-all' ? milder : judged;
}
