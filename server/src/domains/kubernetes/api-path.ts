import { memoised } from '../../core/text/memo';

/** What a request's URL addresses. */
export interface ApiPath {
  /** A copy that is safe to keep, shared by the exchanges that have it. */
  readonly url: string;
  /** `host:port`, with the scheme's own port filled in; empty in a server's log. */
  readonly endpoint: string;
  /** Without the query. */
  readonly path: string;
  readonly namespace: string | null;
  /** `deployments`; null for discovery, health checks and the like. */
  readonly resource: string | null;
  readonly name: string | null;
  readonly subresource: string | null;
  /** It stays open by design: a watch, a followed log, an exec. */
  readonly streams: boolean;
}

const URL_PARTS = /^(?:(?<scheme>https?):\/\/(?:[^/@]*@)?(?<host>[^/?]*))?(?<path>[^?]*)(?<query>.*)/s;
// /apis/apps/v1/namespaces/shop/deployments/web/status
const RESOURCE =
  /\/(?:o?api\/v\w+|apis\/[^/]+\/[^/]+)\/(?<watch>watch\/)?(?:namespaces\/(?<namespace>[^/]+)\/(?!status$|finalize$))?(?<resource>[^/]+)(?:\/(?<name>[^/]+))?(?:\/(?<subresource>[^/]+))?/;
const STREAMING_QUERY = /[?&](?:watch|follow)=(?:true|1)/;
const STREAMING_SUBRESOURCES = ['exec', 'attach', 'portforward', 'proxy'];

/** Clients ask for the same few URLs again and again, and each rule asks about each exchange. */
export const readApiPath = memoised((url) => Object.freeze(parse(url)));

function parse(url: string): ApiPath {
  const { scheme, host = '', path = '', query = '' } = URL_PARTS.exec(url)?.groups ?? {};
  const { watch, ...named } = RESOURCE.exec(path)?.groups ?? {};
  const { namespace = null, resource = null, name = null, subresource = null } = named;
  // Some programs bracket a name, as only an IPv6 address needs.
  const bare = host.replace(/^\[(?<name>[^:\]]{1,253})\]/, '$<name>');
  const endpoint = bare === '' || /:\d+$/.test(bare) ? bare : `${bare}:${scheme === 'http' ? 80 : 443}`;
  const streams =
    watch !== undefined || STREAMING_QUERY.test(query) || STREAMING_SUBRESOURCES.includes(subresource ?? '');
  return { url, endpoint, path, namespace, resource, name, subresource, streams };
}
