import type { Exchange } from '../../domains/http/exchanges/exchange';
import { quoteBriefly } from '../../secrets/quote';
import {
  clockTime,
  durationOf,
  isFailure,
  joinFacts,
  requestBadge,
  requestName,
  requestResult,
  responseStatus,
} from '../labels';
import { startOf } from '../ranges';
import type { Branch, Listing } from './branch';

export const REQUESTS: Listing<Exchange> = {
  branchOf: requestBranch,
  hasFailed: (exchange) => isFailure(requestBadge(exchange)),
};

function requestBranch(exchange: Exchange): Branch {
  const { line, status, responseBody, cause } = exchange;
  const reason = responseBody?.status?.message ?? cause?.text;
  return {
    node: {
      key: `request ${line}`,
      // The status leads, because a sidebar cuts a long path short.
      label: status === null ? requestName(exchange) : `${status} ${requestName(exchange)}`,
      description: joinFacts(
        status === null && responseStatus(exchange),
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
