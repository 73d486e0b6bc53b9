import { figure } from '../core/text/phrases';
import type { Domain } from '../domains/domain';
import { DOMAINS } from '../domains/registry';
import { ladderOf, timeSpanOf } from '../problems/message';
import { maskSecrets } from '../secrets/mask';
import type { Cause, Incident, NamedDigest } from './cause';
import { isOver } from './cause';
import { History } from './history';
import { linksOf } from './links';
import type { Tree } from './rank';
import { byWeight, rank } from './rank';
import { Services } from './services';
import { judgeStanding, persists } from './standing';
import type { Trouble } from './trouble';
import { troublesOf } from './trouble';
import { stateOf, verdictOf } from './verdict';

/** Past this many errors and warnings, those that are over share one row. */
const MOST_ROWS = 5;
const NOTHING_KNOWN: Incident = {
  state: 'unknown',
  verdict: 'No log was recognised, so nothing was checked.',
  causes: [],
};

function messageOfTrouble({ problem, standing, rhythm }: Trouble, count: number): string {
  const { headline, delays, first, last } = problem;
  const stillAt = standing === 'ongoing' && rhythm && persists(rhythm) ? last : null;
  const ladder = delays.length > 0 ? `, back-off ${ladderOf(delays)}` : '';
  const tally = [
    count > 1 && `×${figure(count)}`,
    stillAt ? `still at ${timeSpanOf(stillAt, stillAt)}` : first && last && timeSpanOf(first, last),
    isOver(standing) && standing,
  ];
  const facts = tally.filter(Boolean).join(', ');
  return `${ladder ? headline.replace(/\.$/, '') : headline}${ladder}${facts ? ` (${facts})` : ''}`;
}

function causeOf({ trouble, severity, standing, because, effects }: Tree): Cause {
  const { id, code, headline, explanation, command, subject, mark } = trouble.problem;
  // Several callers, or two copies of one log, may tell of the very same occurrences.
  const count = trouble.tellings.reduce((most, { problem }) => Math.max(most, problem.count), 1);
  return {
    id,
    code,
    severity,
    standing,
    headline,
    message: messageOfTrouble(trouble, count),
    explanation,
    command,
    subject,
    count,
    path: trouble.path,
    mark,
    problems: trouble.tellings.map(({ path, problem }) => ({ path, problem })),
    // It names subjects, and a state's name may be a command.
    because: because && maskSecrets(because),
    effects: effects.map(causeOf),
  };
}

function foldOver(causes: readonly Cause[]): Cause[] {
  const late = causes.slice(MOST_ROWS - 1);
  const folded = late.filter(
    ({ severity, standing, problems }) => severity === 'warning' && isOver(standing) && !problems[0]?.problem.chosen,
  );
  const [first] = folded;
  if (!first || folded.length < 2) return [...causes];
  const headline = `${figure(folded.length)} more problems are over`;
  const row: Cause = {
    ...first,
    id: EARLIER_TROUBLE,
    code: EARLIER_TROUBLE,
    standing: 'stopped',
    headline,
    message: headline,
    explanation: 'Each of these lasted over a minute or cost a restart, and then recovered or stopped.',
    command: null,
    subject: null,
    count: 1,
    problems: [],
    effects: folded.map((cause) => ({ ...cause, because: 'It is over.' })),
  };
  return causes.flatMap((cause) => (cause === first ? row : folded.includes(cause) ? [] : cause));
}

const EARLIER_TROUBLE = 'log.earlier';

/** What is wrong in some logs, what that broke in turn, and what can be ignored. The order of the logs does not matter. */
export function judgeIncident(logs: readonly NamedDigest[], domains: readonly Domain[] = DOMAINS): Incident {
  const recognised = logs
    .filter(({ digest }) => digest.recognised)
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  if (recognised.length === 0) return NOTHING_KNOWN;
  const history = new History(recognised, domains);
  const services = new Services(domains);
  const judged = history.logs.flatMap((log) =>
    log.digest.problems.flatMap((problem) =>
      problem.kind === 'exposure' ? [] : (judgeStanding(problem, log, history) ?? []),
    ),
  );
  const troubles = troublesOf(judged, services).sort(byWeight);
  const links = linksOf(troubles, {
    services,
    dependencies: domains.flatMap(({ dependencies }) => dependencies ?? []),
  });
  const causes = foldOver(rank(troubles, links).map(causeOf));
  return { state: stateOf(causes), verdict: verdictOf(causes), causes };
}
