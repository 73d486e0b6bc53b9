import { defineRule, type Finding, type Maybe } from '../../../problems/rule';
import { type ShellCommand, shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Statement } from '../../../problems/statement';
import { operation, type Subject, subjectOf } from '../../../problems/subject';
import { quoting, templateOf } from '../../../problems/template';
import { lines, salt } from '../../examples';
import { exceptionIn } from '../../system/formats/stacks';
import { FILE_MISSING } from '../output/faults';
import { onFault } from '../reports';
import { ALL_APPLYING, hostOf, LOADING, minionList, minionSubject, PILLAR, rendering, rerunning } from '../subjects';

interface CompileError {
  readonly sls?: Maybe<string>;
  readonly line?: Maybe<string>;
  readonly cause: string;
}

// Rendering SLS 'base:web.nginx' failed: Jinja variable 'dict object' has no attribute 'app'; line 3
const RENDER = /Rendering SLS ['"]?(?<sls>[^'"\s]{1,300}?)['"]? failed(?:, render error)?:/;
const LINE = /; line (?<line>\d{1,7})(?: in template:)?$/;
// PyYAML follows what it was doing, and then what it met, with a place:  in "<unicode string>", line 9, column 1
const YAML_PLACE = /^in "[^"]{1,300}", line (?<line>\d{1,7}), column /;
const OWN_TYPE = /^salt\.exceptions\.SaltRenderError: /;
const LIST_ITEM = /^- ['"]?/;

/** The line of an error that says what is wrong. Often that is not its first. */
export function gistOfError(error: string): CompileError {
  const lines = error
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const [first = '', second = first] = lines;
  const place = first.startsWith('while ') ? lines.findLastIndex((line) => YAML_PLACE.test(line)) : -1;
  if (place > 0) return { line: YAML_PLACE.exec(lines[place] ?? '')?.groups?.line, cause: lines[place - 1] ?? first };
  if (first.startsWith('Traceback')) return gistOfError(exceptionIn(error)?.replace(OWN_TYPE, '') ?? '');
  if (first.includes('Detected conflicting IDs')) return { cause: second };
  return { line: LINE.exec(first)?.groups?.line, cause: first.replace(LINE, '').replace(LIST_ITEM, '') };
}

/** The first of the errors that kept SLS files from becoming states. */
function readCompileError(text: string): CompileError {
  const match = RENDER.exec(text);
  if (!match) return gistOfError(text.replace(/^Data failed to compile:/, ''));
  const [error = ''] = text.slice(match.index + match[0].length).split(RENDER, 1);
  return { sls: match.groups?.sls, ...gistOfError(error) };
}

interface Facts extends CompileError {
  /** It stopped a whole state run, and not the one state whose template it is. */
  readonly isOfRun?: boolean;
  readonly isFileMissing?: boolean;
  readonly isUnavailable?: boolean;
}

// salt/utils/templates.py logs this first, and the caller then says which file it was.
const EXCEPTION = /^Rendering exception occurred ?:?(?<cause>.*)/;
// salt/states/file.py:  Unable to manage file: Jinja variable 'port' is undefined
export const MANAGED_FILE = /^Unable to manage file: (?=Jinja )/;
// salt/state.py and salt/utils/reactor.py:  Unable to render top file: …      Failed to render "/srv/reactor/start.sls":
const OTHER_FILE = /^(?:Unable to render (?<sls>top) file|Failed to render "(?<path>[^"]{1,300})"):?/;

// Jinja points at the line that failed:    rack: {{ grains['rack'] }}    <======================
const CALLS_MODULE = /\b(?:grains|salt)[[.][^\n]{0,300}<={10}/;

const keyOf = ({ sls, cause }: Facts): string => sls ?? templateOf(cause);

/** A template that reads a pillar with errors finds its keys missing. */
const needsOf = ({ cause }: Facts): Subject[] => (/pillar|has no attribute/i.test(cause) ? [PILLAR] : []);

function findingIn({ text, record }: Statement): Finding<Facts> | undefined {
  const announced = EXCEPTION.exec(text)?.groups;
  if (announced) {
    const facts = { cause: announced.cause?.trim() || (exceptionIn(text) ?? '') };
    return { facts, fails: rendering(null, record), blocks: [ALL_APPLYING], counter: 'exception' };
  }
  const { path, sls = path } = OTHER_FILE.exec(text)?.groups ?? {};
  if (sls) {
    const facts = { sls, ...gistOfError(text.replace(OTHER_FILE, '')) };
    return { facts, key: sls, severity: 'error', fails: rendering(sls, record), blocks: [ALL_APPLYING] };
  }
  if (MANAGED_FILE.test(text)) {
    const facts = gistOfError(text.replace(MANAGED_FILE, ''));
    return { facts, key: keyOf(facts), fails: rendering(null, record), joins: quoting(text) };
  }
  if (!RENDER.test(text)) return undefined;
  const facts = readCompileError(text);
  const fails = rendering(facts.sls, record);
  return { facts, key: keyOf(facts), severity: 'error', fails, finality: 'result', needs: needsOf(facts) };
}

/** Salt names a file `ENVIRONMENT:NAME`, and looks in `base` unless it is told otherwise. */
function showing(sls: Maybe<string>): ShellCommand | undefined {
  if (sls === 'top') return shell`salt-call state.show_top`;
  const [name, environment = 'base'] = sls?.split(':').reverse() ?? [];
  return environment === 'base'
    ? shell`salt-call state.show_sls ${name}`
    : shell`salt-call state.show_sls ${name} saltenv=${environment}`;
}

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
        '$ salt-call state.apply',
        '[ERROR   ] Rendering exception occurred',
        "[ERROR   ] Unable to manage file: Jinja variable 'port' is undefined",
      ),
      "A template does not render: Jinja variable 'port' is undefined",
    ],
  ],
  ignores: [salt('WARNING', 'salt.template', "Rendering SLS 'base:failover' was slow")],
  on: {
    statement(statement, report) {
      const finding = statement.level === 'info' ? undefined : findingIn(statement);
      if (finding) report.add(sighting(statement), finding);
      return finding !== undefined;
    },
    jobFault: onFault('compile', ({ text, minion, command, evidence }) => {
      const [error, host, isUnavailable] = [readCompileError(text), hostOf(minion), CALLS_MODULE.test(text)];
      return {
        facts: { ...error, isOfRun: true, isFileMissing: FILE_MISSING.test(text), isUnavailable },
        key: keyOf(error),
        fails: operation('render', subjectOf('sls', error.sls, host === null ? null : minionSubject(host))),
        blocks: [
          ...rerunning(command, minion, evidence),
          quoting(error.cause),
          ...(isUnavailable ? [LOADING] : []),
          operation('render', subjectOf('sls', error.sls)),
        ],
        needs: needsOf(error),
      };
    }),
  },
  describe({ sls, line, cause, isOfRun }, { names }) {
    // A reactor's file goes by its path.
    const isReactor = sls?.startsWith('/');
    const what =
      isOfRun && !sls
        ? `No state was run${minionList('on', names)}`
        : `${sls ? `${isReactor ? 'Reactor ' : ''}SLS ${sls}` : 'A template'} does not render${line ? ` at line ${line}` : ''}${minionList('for', names)}`;
    return { headline: cause ? `${what}: ${cause}` : what, command: isReactor ? undefined : showing(sls) };
  },
});
