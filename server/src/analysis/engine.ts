import type { DocumentKind } from '../core/records/documents';
import { Syntax } from '../core/syntax';
import type { TrackerKind } from '../core/trackers/tracker';
import type { Domain, Signs } from '../domains/domain';
import { Knowledge } from '../problems/knowledge';

/** What the pass needs of a list of domains, compiled once. */
export interface Engine {
  readonly syntax: Syntax;
  readonly knowledge: Knowledge;
  readonly signs: readonly Signs[];
  readonly trackers: readonly TrackerKind[];
  readonly documents: readonly DocumentKind[];
}

const engines = new WeakMap<readonly Domain[], Engine>();

export function engineOf(domains: readonly Domain[]): Engine {
  const engine = engines.get(domains) ?? {
    syntax: new Syntax(domains),
    knowledge: new Knowledge(domains),
    signs: Object.freeze(domains.flatMap(({ signs }) => signs ?? [])),
    trackers: Object.freeze(domains.flatMap(({ trackers }) => trackers ?? [])),
    documents: Object.freeze(domains.flatMap(({ documents }) => documents ?? [])),
  };
  engines.set(domains, engine);
  return engine;
}
