import type { Exchange } from '../../domains/http/exchanges/exchange';
import { readApiPath } from '../../domains/kubernetes/api-path';
import { quoteBriefly } from '../../secrets/quote';
import {
  clockTime,
  durationOf,
  isFailure,
  joinFacts,
  requestBadge,
  requestLabel,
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
