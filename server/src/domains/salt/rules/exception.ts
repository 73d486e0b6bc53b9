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

const withoutTraceback = (head: string): string => head.replace(/:? ?Traceback \(most.*/, '');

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
      const relayed = RELAYED.exec(record.head)?.groups;
      const exception =
        record.lines.length > 1 || record.head.includes('Traceback') ? exceptionIn(record.message.text) : undefined;
      if (!exception && !relayed && record.format !== 'traceback' && !record.head.startsWith(MODULE_RAISED))
        return false;
      const said = withoutTraceback(relayed?.said ?? record.head);
      const severity = said.startsWith(MODULE_RAISED) ? 'error' : sighting(statement).severity;
      report.add(sighting(statement), {
        facts: { said, exception },
        severity,
        key: templateOf(exception ?? said),
        name: relayed?.minion,
        // Python prints a traceback outside any record as the program dies.
        finality: record.format === 'traceback' ? 'exit' : undefined,
      });
      return true;
    },
    jobFault({ type, text, minion, jid, evidence }, report) {
      if (type !== 'exception') return;
      const facts = { said: MODULE_RAISED, exception: exceptionIn(text) };
      report.add(
        { evidence, severity: 'error', counter: 'output' },
        {
          key: templateOf(facts.exception ?? facts.said),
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
