import type { LogRecord } from '../../core/records/record';
import { type Subject, subjectOf } from '../../problems/subject';

// node="n1"   nodeName="n1"   "node":"n1"   "node":{"name":"n1"}   node "n1"   /nodes/n1/status   node/n1
const REFERENCE =
  /(?<![\w-])[Nn]ode(?:(?:Name)?(?:=\\?"?|":"|":\{"name":"| \\?")|s?\/)(?<node>[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?)/g;
// A journal gives `n1 kubelet`.
const HOST_AND_UNIT = /^(?<host>\S{1,253}) \S/;

/** The nodes that a text refers to in one of the ways that Kubernetes does. A mere word is no reference. */
export function nodesIn(text: string): Subject[] {
  return Array.from(text.matchAll(REFERENCE), ({ groups }) => subjectOf('node', groups?.node));
}

/** The nodes that a record names, or may come from. */
export function nodesOf({ source, lines }: LogRecord): Subject[] {
  const host = HOST_AND_UNIT.exec(source)?.groups?.host;
  return [...(host ? [subjectOf('node', host)] : []), ...lines.flatMap(({ text }) => nodesIn(text))];
}
