import { defineRule, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { operation } from '../../../problems/subject';
import { klog } from '../../examples';
import type { PodFacts } from '../subjects';
import { containerSubject, running } from '../subjects';
import { describePod, podIn, podTitle } from './pod';

interface Facts extends PodFacts {
  readonly probe: string;
  readonly output?: Maybe<string>;
}

// Liveness probe failed: …     Readiness probe for "web-0_shop(…):app" failed (failure): …
const PROBE =
  /\b(?<probe>Liveness|Readiness|Startup) probe (?:for "[^"]{1,400}" )?(?<result>failed|errored|succeeded)(?: \(\w+\))?:? ?(?<output>.*)/;
const STRUCTURED = /^Probe (?<result>failed|errored|succeeded)/;

export const probeFailed = defineRule<Facts>({
  code: 'kube.probe-failed',
  meaning:
    "Failed liveness or startup probes get the container killed; failed readiness probes take it out of its Services. Check the probe's port, path and timeout against the container's log.",
  patterns: [PROBE, STRUCTURED],
  matches: [
    [
      klog(
        'I',
        '"Probe failed" probeType="Liveness" pod="shop/cart-0" containerName="cart" output="HTTP probe failed with statuscode: 500"',
      ),
      'Container cart of shop/cart-0 fails its liveness probe: HTTP probe failed with statuscode: 500',
    ],
  ],
  ignores: [klog('I', 'Liveness probe for "cart-0_shop(3f1a7c52):cart" succeeded')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const said = (PROBE.exec(text) ?? STRUCTURED.exec(text))?.groups;
      if (!said) return false;
      const probe = (said.probe ?? record.field('probeType') ?? '').toLowerCase();
      const name = podIn(statement, text);
      const passing = operation(`pass its ${probe} probe`, containerSubject(name));
      if (said.result === 'succeeded') {
        report.succeed(passing, statement.evidence());
        return true;
      }

      const facts = { probe, output: said.output ?? record.field('output') ?? record.field('err'), ...name };
      report.add(sighting(statement), { facts, fails: passing, blocks: [running(name)] });
      return true;
    },
  },
  describe: (facts) => ({
    headline: `${podTitle(facts)} fails its ${facts.probe} probe${facts.output ? `: ${facts.output}` : ''}`,
    command: describePod(facts),
  }),
});
