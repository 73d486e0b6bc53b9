import { memoised } from '../../../core/text/memo';
import type { Statement } from '../../../core/trackers/statement';
import type { Finding, Maybe } from '../../../problems/rule';
import { NO_WORDS, type ShellCommand, shell } from '../../../problems/shell';
import { readReference } from '../output/event';
import type { PodName } from '../output/status';

export type PodFacts = { readonly [Key in keyof PodName]?: Maybe<string> };

// web-0_shop(3f1a7c52-8d04-4b6e-9a31-c2e5f07b8d16)
const KUBELET_NAME =
  /(?<![\w.-])(?<pod>[a-z\d][a-z\d.-]{0,252})_(?<namespace>[a-z\d-]{1,63})\([\da-f-]{8,40}\)(?::(?<container>[a-z\d-]{1,63}))?/;
const NAMED_CONTAINER =
  /(?:"StartContainer" for "|failed container (?=\S+ in pod)|container=)(?<container>[a-z\d][a-z\d-]{0,62})/;

const namesIn = memoised((text) => {
  const { pod, namespace, container } = KUBELET_NAME.exec(text)?.groups ?? {};
  return { pod, namespace, container: NAMED_CONTAINER.exec(text)?.groups?.container ?? container };
});

/** The pod and container that a statement is about, from wherever it names them. `text` narrows it to a part. */
export function podIn({ record, event }: Statement, text: string): PodName {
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

/**
 * Groups a finding with the others of its container. One that lacks the namespace or the container, as a table row
 * does, joins a problem of the same `topic` that has them. `pod` is the topic of any trouble.
 */
export function aboutPod(
  topic: string,
  { pod, namespace, container }: PodName,
): Pick<Finding<never>, 'key' | 'hosts' | 'joins' | 'awaits'> {
  const topicOf = (first: Maybe<string>, second: Maybe<string>, third: Maybe<string>): string =>
    `${topic} ${first ?? ''}/${second ?? ''}/${third ?? ''}`;
  const whole = topicOf(namespace, pod, container);
  const vaguer = [
    topicOf(null, pod, container),
    topicOf(namespace, pod, null),
    topicOf(null, pod, null),
    topicOf(null, null, container),
  ];
  return {
    key: whole,
    hosts: [whole, ...vaguer, topicOf(null, null, null), `pod ${namespace}/${pod}`, `pod null/${pod}`],
    joins: pod && namespace && container ? undefined : whole,
    awaits: pod ? runningSubjects({ pod, namespace }) : [],
  };
}

/** A table of one namespace does not name it. */
export function runningSubjects({ pod, namespace = null }: PodFacts): string[] {
  return [`running ${namespace}/${pod}`, `running null/${pod}`];
}

/** `Container api of shop/web-0`, `Pod web-0`, `A container`. */
export function subjectOf({ pod, namespace, container }: PodFacts): string {
  const name = pod && (namespace ? `${namespace}/${pod}` : pod);
  if (container) return `Container ${container}${name ? ` of ${name}` : ''}`;
  return name ? `Pod ${name}` : 'A container';
}

export function inNamespace(namespace: Maybe<string>): ShellCommand | undefined {
  return namespace ? shell`-n ${namespace}` : NO_WORDS;
}

export function describePod({ pod, namespace }: PodFacts): ShellCommand | undefined {
  return shell`kubectl describe pod ${inNamespace(namespace)} ${pod}`;
}

export function previousLogs({ pod, namespace, container }: PodFacts): ShellCommand | undefined {
  return shell`kubectl logs ${inNamespace(namespace)} ${pod} ${container ? shell`-c ${container}` : NO_WORDS} --previous`;
}
