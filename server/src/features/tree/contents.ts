// The branches of a log's jobs and requests.

import type { Log } from '../../analysis/log';
import { abridge } from '../../core/text/phrases';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import { readApiPath } from '../../domains/kubernetes/api-path';
import type { FailedReturn, Job, JobReturn, State } from '../../domains/salt/job';
import type { TreeNode } from '../../protocol/editor';
import { quoteBriefly } from '../../secrets/quote';
import { slowestStates } from '../jobs/job-runs';
import {
  clockTime,
  durationOf,
  isFailure,
  jobBadge,
  jobName,
  jobResult,
  joinFacts,
  requestBadge,
  requestLabel,
  requestName,
  requestResult,
  responseStatus,
  stateBadge,
  stateName,
  stateResult,
} from '../labels';
import { startOf } from '../ranges';
import { type Branch, group, type Listing, paged } from './branch';

const JOBS: Listing<Job> = { branchOf: jobBranch, hasFailed: (job) => job.outcome === 'failed' };

/** A group that is no longer than this starts open. */
const MOST_OPEN = 30;

/** Past this many states, the slowest get a group of their own on top. */
const MOST_AT_A_GLANCE = 10;

function jobBranch(job: Job): Branch {
  const { line, jid, user, states, returns } = job;
  return {
    node: {
      key: `job ${line} ${job.minion}`,
      label: jobName(job),
      description: joinFacts(clockTime(job.time?.ms), jobResult(job), jid),
      tooltip: joinFacts(
        jobName(job),
        jid,
        user && `run by ${abridge(user)}`,
        jobResult(job),
        job.guessed && 'a guess',
      ),
      badge: jobBadge(job),
      range: startOf(line),
      target: { kind: 'job', line },
      children: states.length + returns.length > 0 ? 'collapsed' : undefined,
    },
    open: () => [...stateBranches(job), ...returnBranches(job)],
  };
}

function stateBranches(job: Job): Branch[] {
  const slowest = slowestStates(job);
  const branchOf = (state: State): Branch => stateBranch(state, slowest.get(state));
  const all = paged(job.states, { branchOf, hasFailed: (state) => state.result === false });
  if (job.states.length <= MOST_AT_A_GLANCE || slowest.size === 0) return all;
  const slow = [...slowest.keys()];
  const description = slow.map(durationOf).join(', ');
  return [
    { node: { key: 'slowest', label: 'Slowest', description, children: 'collapsed' }, open: () => slow.map(branchOf) },
    ...all,
  ];
}

function stateBranch(state: State, slowness: string | undefined): Branch {
  const { line, reason } = state;
  const description = joinFacts(stateResult(state), slowness, abridge(state.function ?? ''));
  return {
    node: {
      key: `state ${line}`,
      label: stateName(state),
      description,
      tooltip: [stateName(state), description, reason && abridge(reason, 500)].filter(Boolean).join('\n'),
      badge: stateBadge(state),
      range: startOf(line),
      target: { kind: 'line', line },
    },
  };
}

function returnBranches({ returns, failedOn }: Job): Branch[] {
  const failures = new Map(failedOn.map((failure) => [failure.minion, failure]));
  return paged(returns, {
    branchOf: (answer) => returnBranch(answer, failures.get(answer.minion)),
    hasFailed: ({ minion }) => failures.has(minion),
  });
}

function returnBranch({ minion, line, time }: JobReturn, failure: FailedReturn | undefined): Branch {
  return {
    node: {
      key: `return ${line}`,
      label: abridge(minion),
      description: joinFacts(failure ? 'failed' : 'returned', clockTime(time?.ms), failure?.reason),
      badge: failure ? 'error' : 'neutral',
      range: startOf(line),
      target: { kind: 'line', line },
    },
  };
}

const REQUESTS: Listing<Exchange> = {
  branchOf: requestBranch,
  hasFailed: (exchange) => isFailure(requestBadge(exchange)),
};

function requestBranch(exchange: Exchange): Branch {
  const { line, status, responseBody, cause } = exchange;
  const reason = responseBody?.status?.message ?? cause?.text;
  return {
    node: {
      key: `request ${line}`,
      label: requestLabel(exchange),
      description: joinFacts(
        status === null && responseStatus(exchange),
        quoteBriefly(readApiPath(exchange.url ?? '').namespace ?? '', 63),
        durationOf(exchange),
        clockTime(exchange.time?.ms),
        exchange.guessed && 'guessed',
      ),
      tooltip: [requestName(exchange), requestResult(exchange), reason && quoteBriefly(reason, 500)]
        .filter(Boolean)
        .join('\n'),
      badge: requestBadge(exchange),
      range: startOf(line),
      target: { kind: 'request', line },
    },
  };
}

export function contentBranches(log: Log): Branch[] {
  const { jobs, exchanges } = log.analysis;
  const work = jobs.filter((job) => !job.routine);
  const routine = jobs.filter((job) => job.routine);
  const stateOf = (items: readonly unknown[]): TreeNode['children'] =>
    items.length > MOST_OPEN ? 'collapsed' : 'expanded';
  return [
    ...group('Jobs', work, JOBS, stateOf(work)),
    ...group('Polls and routine jobs', routine, JOBS, 'collapsed'),
    ...group('Requests', exchanges, REQUESTS, stateOf(exchanges)),
  ];
}
