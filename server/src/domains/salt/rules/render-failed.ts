import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Subject } from '../../../problems/subject';
import { quoting, templateOf } from '../../../problems/template';
import { lines, salt } from '../../examples';
import { EXITING_WELL, PILLAR, rendering } from '../subjects';

interface Facts {
  readonly sls?: Maybe<string>;
  readonly line?: Maybe<string>;
  readonly cause: string;
}

// Rendering SLS 'base:web.nginx' failed: Jinja variable 'dict object' has no attribute 'app'; line 3
const RENDER = /Rendering SLS ['"]?(?<sls>[^'"\s]{1,300}?)['"]? failed(?:, render error)?:\s*(?<cause>.*)/;
const LINE = /; line (?<line>\d+)\s*$/;
const EXCEPTION = /^Rendering exception occurred\s?:?(?<cause>.*)/;

function factsOf(text: string): Facts {
  const { sls, cause = text.split('\n').find((line) => line.trim() !== '') ?? '' } = RENDER.exec(text)?.groups ?? {};
  return { sls, line: LINE.exec(cause)?.groups?.line, cause: cause.replace(LINE, '').trim() };
}

const keyOf = ({ sls, cause }: Facts): string => sls ?? templateOf(cause);

/** A template that reads a pillar with errors finds its keys missing. */
const needsOf = ({ cause }: Facts): Subject[] => (/pillar|has no attribute/i.test(cause) ? [PILLAR] : []);

export const renderFailed = defineRule<Facts>({
  code: 'salt.render-failed',
  meaning:
    'Salt could not turn the SLS files into states, so none was run. Look at the line it names, and at the pillar and grains that the template reads.',
  matches: [
    [
      lines(
        salt('ERROR', 'salt.utils.templates', 'Rendering exception occurred'),
        salt('CRITICAL', 'salt.state', "Rendering SLS 'base:web' failed: Jinja variable 'port' is undefined; line 3"),
      ),
      "SLS base:web does not render at line 3: Jinja variable 'port' is undefined",
    ],
    [
      lines(
        'web01:',
        '    Data failed to compile:',
        '----------',
        "    No matching sls found for 'nosuch' in env 'base'",
      ),
      "No state was run: No matching sls found for 'nosuch' in env 'base'",
    ],
  ],
  ignores: [salt('WARNING', 'salt.template', "Rendering SLS 'base:failover' was slow")],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      if (statement.level === 'info') return false;
      const announced = EXCEPTION.exec(text)?.groups;
      if (announced) {
        const facts = { cause: announced.cause?.trim() || 'a template raised an exception' };
        report.add(sighting(statement), { facts, fails: rendering(null, record), counter: 'exception' });
      } else if (RENDER.test(text)) {
        const facts = factsOf(text);
        report.add(sighting(statement), {
          facts,
          key: keyOf(facts),
          severity: 'error',
          fails: rendering(facts.sls, record),
          finality: 'result',
          needs: needsOf(facts),
        });
      }
      return announced !== undefined || RENDER.test(text);
    },
    jobFault({ type, text, evidence }, report) {
      if (type !== 'compile') return;
      const facts = factsOf(text.replace(/^Data failed to compile:/, ''));
      report.add(
        { evidence, severity: 'error', counter: 'output' },
        {
          key: keyOf(facts),
          fails: rendering(facts.sls, null),
          finality: 'result',
          blocks: [EXITING_WELL, quoting(facts.cause)],
          needs: needsOf(facts),
          facts,
        },
      );
    },
  },
  describe: ({ sls, line, cause }) => ({
    headline: sls
      ? `SLS ${sls} does not render${line ? ` at line ${line}` : ''}: ${cause}`
      : `No state was run: ${cause || 'data failed to compile'}`,
    command: sls ? shell`salt-call state.show_sls ${sls.slice(sls.indexOf(':') + 1)}` : undefined,
  }),
});
