import { defineRule, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import type { Operation } from '../../../problems/subject';
import { operation, subjectOf } from '../../../problems/subject';
import { quoteBriefly } from '../../../secrets/quote';
import { klog, lines } from '../../examples';
import type { PodFacts } from '../subjects';
import { containerSubject, running } from '../subjects';
import { describePod, podIn, podTitle } from './pod';

interface Facts extends PodFacts {
  readonly image?: Maybe<string>;
  readonly cause?: Maybe<string>;
}

const REASON = 'ImagePullBackOff|ErrImagePull|ErrImageNeverPull|InvalidImageName|ImageInspectError|RegistryUnavailable';
const STATUS = new RegExp(`^(?:${REASON})$`);
const FAILURE = new RegExp(
  String.raw`(?<![\w-])(?:${REASON})(?![\w-])|Back-off pulling image|[Ff]ailed to pull (?:and unpack )?image|PullImage \S{1,300}(?: from image service)? failed|PullImage from image service failed`,
);
const IMAGE = /(?:[Ii]mage|PullImage) \\{0,7}"(?<image>[^"\\\s]{1,500})/;
const CAUSE =
  /pull access denied|manifest unknown|: not found|manifest for \S{1,500} not found|no such host|x509: [a-z ]{1,60}|[Uu]nauthorized|403 Forbidden|toomanyrequests|i\/o timeout|connection refused|no basic auth credentials|no match for platform/;

const pulling = (name: PodFacts): Operation => operation('pull its image', containerSubject(name));

export const imagePull = defineRule<Facts>({
  code: 'kube.image-pull',
  meaning:
    "The node cannot get the image. Check its name and tag, the pod's pull secret, and that the node reaches the registry.",
  patterns: [FAILURE],
  matches: [
    [
      lines(
        '9s   Warning   Failed    pod/web-0   Failed to pull image "r.example.test/web:9": rpc error: manifest unknown',
        '5s   Normal    BackOff   pod/web-0   Back-off pulling image "r.example.test/web:9"',
      ),
      'Pod web-0 cannot pull r.example.test/web:9: manifest unknown',
    ],
  ],
  ignores: [klog('I', 'Pulling image "r.example.test/web:9"'), klog('I', 'spec: {ImagePullPolicy:Always}')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const phrase = FAILURE.exec(text)?.[0];
      if (!phrase) return false;
      // In a sync error about several containers, the one that lacks its image is named just before.
      const own = text.slice(Math.max(0, text.lastIndexOf('failed to "StartContainer"', text.indexOf(phrase))));
      const { pod, namespace } = podIn(statement, text);
      const name = { pod, namespace, container: podIn(statement, own).container };
      const image = IMAGE.exec(text)?.groups?.image ?? record.field('image');
      const fetching = operation('be fetched', subjectOf('image', image));
      // The runtime's own errors name the image alone.
      const fails = image && !pod ? fetching : pulling(name);
      const kind = /Back-?[Oo]ff/.test(text) ? 'backoff' : 'failure';
      const cause = CAUSE.exec(text)?.[0].replace(/^: /, '');
      report.add(sighting(statement), {
        facts: { image, cause, ...name },
        fails,
        joins: fails === fetching ? fails : undefined,
        blocks: [running(name), fetching],
        severity: 'error',
        kind,
      });
      return true;
    },
    container(status, report) {
      if (!STATUS.test(status.reason)) return false;
      const { evidence, pod, namespace, container } = status;
      const kind = status.reason === 'ImagePullBackOff' ? 'backoff' : 'failure';
      report.add(
        { evidence, total: 1, severity: 'error', kind },
        {
          facts: { pod, namespace, container },
          finality: 'current',
          fails: pulling(status),
          blocks: [running(status)],
        },
      );
      return true;
    },
  },
  describe: (facts) => ({
    headline: `${podTitle(facts)} cannot pull ${quoteBriefly(facts.image ?? 'its image', 100)}${facts.cause ? `: ${facts.cause}` : ''}`,
    command: describePod(facts),
  }),
});
