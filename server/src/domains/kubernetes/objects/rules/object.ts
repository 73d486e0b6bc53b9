import { type ShellCommand, shell } from '../../../../problems/shell';
import { inNamespace } from '../../rules/pod';
import type { Health } from '../health';
import { KIND_NAMES } from '../kinds';

type ObjectName = Pick<Health, 'kind' | 'name' | 'namespace'>;

/** `StatefulSet shop/db`. */
export function objectTitle({ kind, name, namespace }: ObjectName): string {
  const title = [...KIND_NAMES, 'Service'].find((known) => known.toLowerCase() === kind);
  return `${title ?? (kind || 'Object')} ${namespace ? `${namespace}/` : ''}${name}`;
}

export function describeObject({ kind, name, namespace }: ObjectName): ShellCommand | undefined {
  return shell`kubectl describe ${kind || undefined} ${inNamespace(namespace)} ${name}`;
}
