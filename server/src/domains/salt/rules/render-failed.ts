import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { templateOf } from '../../../problems/template';
import { lines, salt } from '../../examples';
import { PRINTED_FAILURE } from './closing-verdict';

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
  ignores: [salt('DEBUG', 'salt.template', 'Rendered data from file: /srv/salt/failover.sls')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      if (statement.level === 'info') return false;
      const topic = `render ${record.source} ${record.pid}`;
      const announced = EXCEPTION.exec(text)?.groups;
      if (announced) {
        const facts = { cause: announced.cause?.trim() || 'a template raised an exception' };
        report.add({ facts, ...sighting(statement), key: topic, joins: topic, counter: 'exception' });
      } else if (RENDER.test(text)) {
        const facts = factsOf(text);
        report.add({ facts, ...sighting(statement), key: keyOf(facts), severity: 'error', hosts: [topic] });
      }
      return announced !== undefined || RENDER.test(text);
    },
    jobFault({ type, text, evidence }, report) {
      if (type !== 'compile') return;
      const facts = factsOf(text.replace(/^Data failed to compile:/, ''));
      report.add({
        key: keyOf(facts),
        evidence,
        severity: 'error',
        counter: 'output',
        hosts: [PRINTED_FAILURE],
        facts,
      });
    },
  },
  describe: ({ sls, line, cause }) => ({
    headline: sls
      ? `SLS ${sls} does not render${line ? ` at line ${line}` : ''}: ${cause}`
      : `No state was run: ${cause || 'data failed to compile'}`,
    command: sls ? shell`salt-call state.show_sls ${sls.slice(sls.indexOf(':') + 1)}` : undefined,
  }),
});
