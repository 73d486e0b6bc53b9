import { defineRule } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Subject } from '../../../problems/subject';
import { operation, subjectOf } from '../../../problems/subject';
import { quoting, templateOf } from '../../../problems/template';
import { lines, salt } from '../../examples';
import { exceptionIn } from '../../system/formats/traceback';
import type { CompileError } from '../compile-error';
import { gistOfError, RENDER, readCompileError } from '../compile-error';
import { EXITING_WELL, hostOf, minionSubject, PILLAR, rendering } from '../subjects';
import { minionList } from './minion-list';

interface Facts extends CompileError {
  /** It stopped a whole state run, and not the one state whose template it is. */
  readonly isOfRun?: boolean;
}

// salt/utils/templates.py logs this first, and the caller then says which file it was.
const EXCEPTION = /^Rendering exception occurred ?:?(?<cause>.*)/;
// salt/states/file.py:  Unable to manage file: Jinja variable 'port' is undefined
const MANAGED_FILE = /^Unable to manage file: (?=Jinja )/;
// salt/state.py and salt/utils/reactor.py:  Unable to render top file: …      Failed to render "/srv/reactor/start.sls":
const OTHER_FILE = /^(?:Unable to render (?<sls>top) file|Failed to render "(?<path>[^"]{1,300})"):?/;

const keyOf = ({ sls, cause }: Facts): string => sls ?? templateOf(cause);

/** A template that reads a pillar with errors finds its keys missing. */
const needsOf = ({ cause }: Facts): Subject[] => (/pillar|has no attribute/i.test(cause) ? [PILLAR] : []);

export const renderFailed = defineRule<Facts>({
  code: 'salt.render-failed',
  meaning:
    'Salt could not render a file, so nothing in it took effect; one bad SLS file stops a whole state run. Look at the line it names, and at the pillar and grains that the template reads.',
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
      "No state was run on web01: No matching sls found for 'nosuch' in env 'base'",
    ],
    [
      lines(
        salt('ERROR', 'salt.utils.templates', 'Rendering exception occurred'),
        salt('ERROR', 'salt.state', "Unable to manage file: Jinja variable 'port' is undefined"),
      ),
      "A template does not render: Jinja variable 'port' is undefined",
    ],
  ],
  ignores: [salt('WARNING', 'salt.template', "Rendering SLS 'base:failover' was slow")],
  on: {
    statement(statement, report) {
      const { text, record, level } = statement;
      if (level === 'info') return false;
      const announced = EXCEPTION.exec(text)?.groups;
      const { path, sls = path } = OTHER_FILE.exec(text)?.groups ?? {};
      if (announced) {
        const facts = { cause: announced.cause?.trim() || (exceptionIn(text) ?? '') };
        report.add(sighting(statement), { facts, fails: rendering(null, record), counter: 'exception' });
      } else if (sls) {
        const facts = { sls, ...gistOfError(text.replace(OTHER_FILE, '')) };
        report.add(sighting(statement), { facts, key: sls, fails: rendering(sls, record) });
      } else if (MANAGED_FILE.test(text)) {
        const facts = gistOfError(text.replace(MANAGED_FILE, ''));
        report.add(sighting(statement), {
          facts,
          key: keyOf(facts),
          fails: rendering(null, record),
          joins: quoting(text),
        });
      } else if (RENDER.test(text)) {
        const facts = readCompileError(text);
        report.add(sighting(statement), {
          facts,
          key: keyOf(facts),
          severity: 'error',
          fails: rendering(facts.sls, record),
          finality: 'result',
          needs: needsOf(facts),
        });
      } else return false;
      return true;
    },
    jobFault({ type, text, minion, evidence }, report) {
      if (type !== 'compile') return;
      const facts = { ...readCompileError(text), isOfRun: true };
      const host = hostOf(minion);
      report.add(
        { evidence, severity: 'error', counter: 'output' },
        {
          facts,
          key: keyOf(facts),
          name: host,
          fails: operation('render', subjectOf('sls', facts.sls, host === null ? null : minionSubject(host))),
          finality: 'result',
          blocks: [EXITING_WELL, quoting(facts.cause)],
          needs: needsOf(facts),
        },
      );
    },
  },
  describe({ sls, line, cause, isOfRun }, { names }) {
    const what =
      isOfRun && !sls
        ? `No state was run${minionList('on', names)}`
        : `${sls ? `SLS ${sls}` : 'A template'} does not render${line ? ` at line ${line}` : ''}${minionList('for', names)}`;
    // A reactor's file goes by its path.
    const name = sls?.startsWith('/') ? undefined : sls?.slice(sls.indexOf(':') + 1);
    return { headline: cause ? `${what}: ${cause}` : what, command: shell`salt-call state.show_sls ${name}` };
  },
});
