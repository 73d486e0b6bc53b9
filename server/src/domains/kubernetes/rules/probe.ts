import { defineRule, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import type { Statement } from '../../../problems/statement';
import { operation } from '../../../problems/subject';
import { klog } from '../../examples';
import type { PodFacts } from '../subjects';
import { beingReady, containerSubject, startingPod } from '../subjects';
import { describePod, podIn } from './pod';
import { affected, amongReplicas, ofFirstPod } from './replicas';

interface Facts extends PodFacts {
  readonly probe: string;
  readonly output?: Maybe<string>;
}

// Liveness probe failed: …     Readiness probe for "web-0_shop(…):app" failed (failure): …
const PROBE =
  /\b(?<probe>Liveness|Readiness|Startup) probe (?:for "[^"]{1,400}" )?(?<result>failed|errored|succeeded)(?: and resulted in \w{1,10} state)?(?: \(\w+\))?:? ?(?<output>.*)/;
const STRUCTURED = /^Probe (?<result>failed|errored|succeeded)/;

// The event Killing. From 1.21 the kubelet's log has these words in a field.
const KILLED = /Container (?:\S{1,63} )?failed (?<probe>liveness|startup) probe|^Message for Container of pod/;
// "SyncLoop (probe)" probe="readiness" status="ready" pod="shop/web-0"
const CHANGED = /^SyncLoop \(probe\)/;

// After the URL, Go repeats its address.
const DIALLED = /(?<=: )dial tcp \S{1,60} (?:connect: |getsockopt: )?/;

// What a script echoes under `set -x`
const TRACED = /^\+{1,3} .{0,2000}\n/gm;

function killedBy({ text, record }: Statement): string | undefined {
  if (CHANGED.test(text))
    return record.field('probe') === 'liveness' && record.field('status') === 'unhealthy' ? 'liveness' : undefined;
  return KILLED.exec(record.field('containerMessage') ?? text)?.groups?.probe;
}

export const probeFailed = defineRule<Facts>({
  code: 'kube.probe-failed',
  meaning:
    "Failed liveness or startup probes get the container killed; failed readiness probes take it out of its Services. Check the probe's port, path and timeout against the container's log.",
  patterns: [PROBE, STRUCTURED, KILLED, CHANGED],
  matches: [
    [
      klog(
        'I',
        '"Probe failed" probeType="Liveness" pod="shop/cart-0" containerName="cart" output="HTTP probe failed with statuscode: 500"',
      ),
      'Container cart of shop/cart-0 fails its liveness probe: HTTP probe failed with statuscode: 500',
    ],
    [
      klog(
        'I',
        String.raw`"Probe failed" probeType="Readiness" pod="shop/db-0" output="+ ping db\n+ exit 1\nno quorum\n"`,
      ),
      'Pod shop/db-0 fails its readiness probe: no quorum',
    ],
  ],
  ignores: [klog('I', 'Liveness probe for "cart-0_shop(3f1a7c52):cart" succeeded')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const name = podIn(statement, text);
      if (CHANGED.test(text) && record.field('status') === 'ready')
        for (const worked of [beingReady(name), startingPod(name)]) report.succeed(worked, statement.evidence());
      const said = (PROBE.exec(text) ?? STRUCTURED.exec(text))?.groups;
      const probe = said ? (said.probe ?? record.field('probeType') ?? '').toLowerCase() : killedBy(statement);
      if (probe === undefined) return false;
      const passing = operation(`pass its ${probe} probe`, containerSubject(name));
      if (said?.result === 'succeeded') {
        report.succeed(passing, statement.evidence());
        return true;
      }
      const output = said && (said.output ?? record.field('output') ?? record.field('err'));
      report.add(sighting(statement), {
        ...amongReplicas(passing, name, probe === 'liveness' ? [] : [beingReady(name)]),
        facts: { probe, output: output?.replace(DIALLED, '').replace(TRACED, ''), ...name },
        secondary: !said,
      });
      return true;
    },
  },
  merge: ofFirstPod,
  describe(facts, { names }) {
    const { title, several, first, detail } = affected(facts, names);
    return {
      headline: `${title} ${several ? 'fail their' : 'fails its'} ${facts.probe} probe${facts.output ? `: ${facts.output}` : ''}`,
      detail,
      command: describePod(first),
    };
  },
});
