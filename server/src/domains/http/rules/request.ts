import { type ApiPath, readApiPath } from '../exchanges/api-path';
import type { Exchange } from '../exchanges/exchange';

export function pathOf({ url }: Exchange): ApiPath {
  return readApiPath(url ?? '');
}

export function succeeded({ status }: Exchange): boolean {
  return status !== null && status < 400;
}

/** `PUT deployments/web/status`, or with the path where it is no resource's. */
export function requestName(exchange: Exchange): string {
  const { resource, name, subresource, path } = pathOf(exchange);
  const target = resource ? [resource, name, subresource].filter(Boolean).join('/') : path;
  return exchange.method ? `${exchange.method} ${target}` : 'A request';
}

/** What the server said of a failure: in its Status, or as the caller repeats it. */
export function serverMessage({ responseBody, cause }: Exchange): string | undefined {
  return responseBody?.status?.message || cause?.text.replace(/^Error from server(?: \(\w+\))?: /, '');
}
