import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { operation, type Subject, subjectOf } from '../../../problems/subject';
import { templateOf } from '../../../problems/template';
import { lines, salt } from '../../examples';
import { exceptionIn } from '../../system/formats/stacks';
import { onFault } from '../reports';
import { ALL_APPLYING, exitingWell, minionList, PILLAR, rendering, startingStates } from '../subjects';
import { gistOfError } from './render-failed';

interface Facts {
  readonly sls: Maybe<string>;
  /** Null where the master withheld it, as `pillar_safe_render_error` makes it do. */
  readonly cause: Maybe<string>;
}

// salt/pillar/__init__.py. The renderer of states says "failed:", and "in saltenv".
const LOGGED =
  /^(?<summary>Pillar render error: )|^Rendering SLS '[^']{1,300}' failed, render error|^Specified SLS '[^']{1,300}' in environment|^(?:Failed to load|Exception caught loading) ext_pillar|^Rendering Primary Top file failed/;
// Rendering SLS 'db.creds' failed. Please see master log for details.
const RENDER = /^Rendering SLS '(?<sls>[^']{1,300})' failed(?:, render error:(?<error>.*))?/s;
// Specified SLS 'db.creds' in environment 'base' is not available on the salt master
const MISSING = /^Specified SLS '(?<sls>[^']{1,300})' in environment '(?<environment>[^']{1,100})' is not available/;
// Failed to load ext_pillar vault: sealed       Exception caught loading ext_pillar 'vault':
const EXTERNAL = /^[\w ]{1,30} ext_pillar '?(?<name>\w{1,60})/;
const PREAMBLE = /^(?:Data failed to compile:|Pillar failed to render with the following messages:|[\s-])+/;

function factsOf(text: string): Facts {
  const missing = MISSING.exec(text)?.groups;
  if (missing) return { sls: missing.sls, cause: `the master has no such file in environment ${missing.environment}` };
  const render = RENDER.exec(text)?.groups;
  if (render) return { sls: render.sls, cause: gistOfError(render.error ?? '').cause || null };
  const [first = '', second = ''] = text.split('\n', 2);
  return { sls: null, cause: first.trimEnd().endsWith(':') ? `${first} ${exceptionIn(text) ?? second}` : first };
}

const nameOf = ({ sls, cause }: Facts): string =>
  sls ?? EXTERNAL.exec(cause ?? '')?.groups?.name ?? templateOf(cause ?? '');
const partOf = (facts: Facts): Subject => subjectOf('sls', nameOf(facts), PILLAR);

export const pillarFailed = defineRule<Facts>({
  code: 'salt.pillar-failed',
  meaning:
    "The master could not compile the minion's pillar, and a minion runs no states while its pillar has errors. The files are under `pillar_roots` on the master, whose log has the details.",
  patterns: [LOGGED],
  matches: [
    [
      lines(
        salt('ERROR', 'salt.utils.templates', 'Rendering exception occurred'),
        salt('CRITICAL', 'salt.pillar', "Rendering SLS 'db.creds' failed, render error:"),
        "Jinja variable 'dict object' has no attribute 'env'",
        salt(
          'CRITICAL',
          'salt.pillar',
          "Pillar render error: Rendering SLS 'db.creds' failed. Please see master log for details.",
        ),
      ),
      "Pillar SLS db.creds does not render: Jinja variable 'dict object' has no attribute 'env'",
    ],
    [
      lines(
        'queue3:',
        '    Data failed to compile:',
        '----------',
        '    Pillar failed to render with the following messages:',
        '----------',
        "    Specified SLS 'broker.users' in environment 'prod' is not available on the salt master",
      ),
      'Pillar SLS broker.users does not render for queue3: the master has no such file in environment prod',
    ],
    [
      lines(
        'cart12:',
        '    ----------',
        '    _errors:',
        "        - Rendering SLS 'payments' failed. Please see master log for details.",
        '    region:',
        '        north',
      ),
      "Pillar SLS payments does not render for cart12; the master's log says why",
    ],
    [
      salt('CRITICAL', 'salt.pillar', 'Pillar render error: Failed to load ext_pillar vault: sealed'),
      'The pillar does not render: Failed to load ext_pillar vault: sealed',
    ],
  ],
  ignores: [lines('cart12:', '    ----------', '    region:', '        north')],
  on: {
    statement(statement, report) {
      const { record, level } = statement;
      const match = level === 'error' ? LOGGED.exec(record.head) : null;
      if (!match) return false;
      const summary = match.groups?.summary ?? '';
      const facts = factsOf(record.message.text.slice(summary.length));
      report.add(sighting(statement), {
        facts,
        key: nameOf(facts),
        counter: summary,
        secondary: facts.cause === null,
        fails: operation('render', partOf(facts)),
        blocks: [rendering(facts.sls, record), ALL_APPLYING],
        error: facts.cause,
      });
      return true;
    },
    jobFault: onFault('pillar', ({ text, minion, command }) => {
      const facts = factsOf(text.replace(PREAMBLE, ''));
      return {
        facts,
        key: `printed ${nameOf(facts)}`,
        fails: startingStates(minion),
        blocks: [exitingWell(command), operation('render', subjectOf('sls', nameOf(facts)))],
        error: facts.cause,
        needs: [partOf(facts)],
      };
    }),
  },
  describe: ({ sls, cause }, { names }) => ({
    headline: `${sls ? `Pillar SLS ${sls}` : 'The pillar'} does not render${minionList('for', names)}${cause ? `: ${cause}` : "; the master's log says why"}`,
    command: names[0] ? shell`salt-run pillar.show_pillar ${names[0]}` : undefined,
  }),
});
