import { memoised } from '../../../core/text/memo';
import type { Maybe } from '../../../problems/rule';
import { NO_WORDS, type ShellCommand, shell } from '../../../problems/shell';
import type { Statement } from '../../../problems/statement';
import { eventOf, readReference } from '../output/event';
import type { PodName } from '../output/status';
import type { PodFacts } from '../subjects';

// web-0_shop(3f1a7c52-8d04-4b6e-9a31-c2e5f07b8d16)
const KUBELET_NAME =
  /(?<![\w.-])(?<pod>[a-z\d][a-z\d.-]{0,252})_(?<namespace>[a-z\d-]{1,63})\([\da-f-]{8,40}\)(?::(?<container>[a-z\d-]{1,63}))?/;
const NAMED_CONTAINER =
  /(?:"StartContainer" for "|failed container (?=\S+ in pod)|container=|Container\{Name:|ontainer (?=\S{1,63} (?:start failed|failed \w{1,9} probe)))(?<container>[a-z\d][a-z\d-]{0,62})/;

const namesIn = memoised((text) => {
  const { pod, namespace, container } = KUBELET_NAME.exec(text)?.groups ?? {};
  return { pod, namespace, container: NAMED_CONTAINER.exec(text)?.groups?.container ?? container };
});

/** The pod and container that a statement is about, from wherever it names them. `text` narrows it to a part. */
export function podIn(statement: Statement, text: string): PodName {
  const [{ record }, event] = [statement, eventOf(statement)];
  const named = namesIn(text);
  const object = event
    ? event.kind === 'pod' || event.kind === null
      ? event
      : undefined
    : readReference(record.field('pod'));
  return {
    pod: named.pod ?? object?.name ?? null,
    namespace: named.namespace ?? object?.namespace ?? null,
    container: named.container ?? event?.container ?? record.field('containerName') ?? null,
  };
}

/** `Container api of shop/web-0`, `Pod web-0`, `A container`. */
export function podTitle({ pod, namespace, container, init }: PodFacts): string {
  const name = pod && (namespace ? `${namespace}/${pod}` : pod);
  if (container) return `${init ? 'Init container' : 'Container'} ${container}${name ? ` of ${name}` : ''}`;
  if (init && name) return `An init container of ${name}`;
  return name ? `Pod ${name}` : 'A container';
}

export function inNamespace(namespace: Maybe<string>): ShellCommand | undefined {
  return namespace ? shell`-n ${namespace}` : NO_WORDS;
}

export function describePod({ pod, namespace }: PodFacts): ShellCommand | undefined {
  return shell`kubectl describe pod ${inNamespace(namespace)} ${pod}`;
}

/** The log of the run that failed. `--previous` is an error for a container that has never restarted. */
export function failedLogs(
  { pod, namespace, container, init }: PodFacts,
  restarted: boolean,
): ShellCommand | undefined {
  const logs = shell`kubectl logs ${inNamespace(namespace)} ${pod}`;
  // Without a name kubectl takes the first of the main containers, which has not started.
  if (init && !container) return shell`${logs} --all-containers`;
  return shell`${logs} ${container ? shell`-c ${container}` : NO_WORDS} ${restarted ? shell`--previous` : NO_WORDS}`;
}
