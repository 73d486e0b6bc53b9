import { isAtLeast } from '../../../core/records/record';
import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { templateOf } from '../../../problems/template';
import { lines, salt } from '../../examples';
import { exceptionIn } from '../../system/formats/traceback';
import { EXITING_WELL, runningJob } from '../subjects';
import { minionList } from './minion-list';

interface Facts {
  readonly said: string;
  readonly exception: Maybe<string>;
}

const MODULE_RAISED = 'The minion function caused an exception';
// Received minion error from [web01]: The minion function caused an exception
const RELAYED = /^Received minion error from \[(?<minion>[^\]]+)\]: (?<said>.*)/;

// salt/_logging/impl.py. The exception is on the next line, and the program then exits.
const CRASH = /^An un-handled exception was caught by [Ss]alt's global exception handler/;
const TRACEBACK = 'Traceback (most recent call last)';

/** A message often ends on the words of its exception, which the traceback gives again. */
function factsOf(text: string): Facts {
  const [head = '', second] = text.split('\n', 2);
  if (CRASH.test(head)) return { said: 'Salt crashed', exception: second?.trim().replace(/:$/, '') };
  const exception = exceptionIn(text);
  const repeated = exception?.slice(exception.indexOf(':')) ?? '';
  const said = head.replace(/:? ?(?:Traceback \(most.*)?$/, '');
  return { said: repeated.length > 2 && said.endsWith(repeated) ? said.slice(0, -repeated.length) : said, exception };
}

const keyOf = ({ said, exception }: Facts): string => templateOf(exception ?? said);

export const saltException = defineRule<Facts>({
  code: 'salt.exception',
  meaning:
    "Python code raised an exception. The traceback's last frame names the module; if it is one of Salt's own, check its arguments and the release's known issues.",
  matches: [
    [
      lines(
        salt('WARNING', 'salt.minion', MODULE_RAISED),
        'Traceback (most recent call last):',
        '  File "test.py", line 5, in boom',
        '    raise Exception(m)',
        'Exception: boom',
      ),
      `${MODULE_RAISED}: Exception: boom`,
    ],
    [salt('ERROR', 'salt.master', `Received minion error from [web01]: ${MODULE_RAISED}`), `${MODULE_RAISED} on web01`],
    [
      lines("[ERROR   ] An un-handled exception was caught by Salt's global exception handler:", "KeyError: 'id'"),
      "Salt crashed: KeyError: 'id'",
    ],
    [
      lines(
        salt('ERROR', 'salt.utils.schedule', 'Could not run job purge: no such table'),
        'Traceback (most recent call last):',
        '  File "purge.py", line 5, in run',
        'LookupError: no such table',
      ),
      'Could not run job purge: LookupError: no such table',
    ],
  ],
  ignores: [
    lines(
      salt('DEBUG', 'salt.loader', 'Failed to import module x'),
      'Traceback (most recent call last):',
      '  File "x.py"',
      'ImportError: y',
    ),
  ],
  on: {
    statement(statement, report) {
      const { record, level } = statement;
      if (!isAtLeast(level, 'warning') || (record.family !== 'salt' && record.format !== 'traceback')) return false;
      const { text } = record.message;
      const relayed = RELAYED.exec(record.head)?.groups;
      const crashed = CRASH.test(text);
      if (!relayed && !crashed && !text.startsWith(MODULE_RAISED) && !text.includes(TRACEBACK)) return false;
      const facts = factsOf(text.replace(RELAYED, '$<said>'));
      report.add(sighting(statement), {
        facts,
        severity: facts.said.startsWith(MODULE_RAISED) ? 'error' : undefined,
        key: keyOf(facts),
        name: relayed?.minion,
        // Python prints a traceback outside any record as the program dies.
        finality: crashed || record.format === 'traceback' ? 'exit' : undefined,
      });
      return true;
    },
    jobFault({ type, text, minion, jid, evidence }, report) {
      if (type !== 'exception') return;
      const facts = factsOf(text);
      report.add(
        { evidence, severity: 'error', counter: 'output' },
        {
          key: keyOf(facts),
          fails: runningJob(jid, minion),
          finality: 'result',
          blocks: [EXITING_WELL],
          name: minion,
          facts,
        },
      );
    },
  },
  merge: keepFirst,
  describe: ({ said, exception }, { names }) => ({
    headline: `${said || 'Python raised an exception'}${minionList('on', names)}${exception && !said.includes(exception) ? `: ${exception}` : ''}`,
  }),
});
