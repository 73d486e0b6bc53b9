import type { Log } from '../../analysis/log';
import type { Body } from '../../domains/http/exchanges/body';

/** For each body of a named object, the last one before it of the same object. */
export function previousVersions({ analysis: { bodies } }: Log): ReadonlyMap<Body, Body> {
  return link(bodies);
}

/** The same for one body, which is cheap enough for a hover in a large log. */
export function previousVersion({ analysis: { bodies } }: Log, body: Body): Body | undefined {
  if (!body.name) return undefined;
  const namesakes: Body[] = [body];
  for (let index = bodies.lastIndexOf(body) - 1; index >= 0; index--) {
    const other = bodies[index];
    if (other?.name !== body.name || other.kind !== body.kind) continue;
    namesakes.push(other);
    if (other.namespace === body.namespace) break;
  }
  return link(namesakes.reverse()).get(body);
}

function link(bodies: readonly Body[]): Map<Body, Body> {
  const previous = new Map<Body, Body>();
  const latest = new Map<string, Body>();
  for (const body of bodies) {
    if (!body.kind || !body.name) continue;
    const key = `${body.kind} ${body.name} ${body.namespace}`;
    // A request may leave the namespace to its URL; then the next body that names one answers it.
    const withoutNamespace = `${body.kind} ${body.name} null`;
    const before = latest.get(withoutNamespace) ?? latest.get(key);
    if (before) previous.set(body, before);
    latest.delete(withoutNamespace);
    latest.set(key, body);
  }
  return previous;
}
