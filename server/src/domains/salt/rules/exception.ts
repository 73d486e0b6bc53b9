import { isAtLeast } from '../../../core/records/record';
import type { Reason } from '../../../problems/reason';
import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { quoting, templateOf } from '../../../problems/template';
import { lines, salt } from '../../examples';
import { MINION_ERROR } from '../log/publications';
import { onFault } from '../reports';
import { OWN_FRAME } from '../signatures';
import { causeOfTraceback } from '../state-reason';
import { ALL_APPLYING, answering, exitingWell, LOADING, minionList, runningJob } from '../subjects';

interface Facts {
  readonly said: string;
  readonly exception: Maybe<string>;
  /** It ended a program or a job's process, which then returns nothing. */
  readonly crashed?: boolean;
  /** The master raised it in code that every job passes through. */
  readonly ofEveryJob?: boolean;
  readonly ofImport?: boolean;
  /** Its last frame is in the code that exchanges messages. */
  readonly ofTransport?: boolean;
}

const MODULE_RAISED = 'The minion function caused an exception';

// salt/_logging/impl.py. The exception is on the next line, and the program then exits.
const CRASH = /^An un-handled exception was caught by [Ss]alt's global exception handler/;
// salt/utils/process.py:  … process 'ProcessPayload(jid=20260105100001000001)' was caught:
const PROCESS_CRASH = /^An un-handled exception from the multiprocessing process '(?<name>\w{1,80})/;
// salt/utils/job.py, and a master's worker
const OF_EVERY_JOB =
  /^The specified \S{0,80} ?returner threw|^Some exception handling a payload|^Error in function _\w|^Pillar rendering failed/;
// salt/loader
const OF_IMPORT = /^Failed to (?:import \w{1,40} \S|load grains defined)/;
const OF_TRANSPORT = /[/\\]salt[/\\](?:transport|channel|crypt)\b.{0,60}\n.{0,300}\n\S/;
const TRACEBACK = 'Traceback (most recent call last)';

/** A message often ends on the words of its exception, which the traceback gives again. */
function factsOf(text: string): Facts {
  const [head = '', second] = text.split('\n', 2);
  if (CRASH.test(head)) return { said: 'Salt crashed', exception: second?.trim().replace(/:$/, ''), crashed: true };
  const exception = causeOfTraceback(text);
  const name = PROCESS_CRASH.exec(head)?.groups?.name;
  const process = name === 'ProcessPayload' ? "A job's process" : `Salt's process ${name}`;
  if (name) return { said: `${process} crashed`, exception, crashed: true };
  const repeated = exception?.slice(exception.indexOf(':')) ?? '';
  const said = head.replace(/ in function <.*|:? ?(?:Traceback \(most.*)?$/, '');
  return { said: repeated.length > 2 && said.endsWith(repeated) ? said.slice(0, -repeated.length) : said, exception };
}

const keyOf = ({ said, exception }: Facts): string => templateOf(exception ?? said);

function adviceOn(exception: Maybe<string>, reason: Reason | null): string | undefined {
  if (exception?.startsWith('PermissionError'))
    return 'Compare the owner of the file with the user that Salt runs as, which the setting `user` names.';
  return reason ? undefined : "If the module is one of Salt's own, check its arguments and the release's known issues.";
}

export const saltException = defineRule<Facts>({
  code: 'salt.exception',
  meaning: 'Python code raised an exception. The last frames of the traceback name the module, and what it was doing.',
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
      if (record.format === 'traceback' && !OWN_FRAME.test(text)) return false;
      const relayed = MINION_ERROR.exec(record.head)?.groups;
      const crashed = CRASH.test(text);
      if (!relayed && !crashed && !text.startsWith(MODULE_RAISED) && !text.includes(TRACEBACK)) return false;
      const facts = {
        ...factsOf(text.replace(MINION_ERROR, '$<said>')),
        ofEveryJob: OF_EVERY_JOB.test(text),
        ofImport: OF_IMPORT.test(text),
        ofTransport: OF_TRANSPORT.test(text),
      };
      report.add(sighting(statement), {
        facts,
        severity: facts.said.startsWith(MODULE_RAISED) ? 'error' : undefined,
        key: keyOf(facts),
        name: relayed?.minion,
        error: facts.exception,
        fails: quoting(facts.exception ?? facts.said),
        blocks: [
          answering(null),
          ...(facts.ofImport ? [LOADING] : []),
          ...(PROCESS_CRASH.test(text) || facts.ofEveryJob ? [ALL_APPLYING] : []),
        ],
        // Python prints a traceback outside any record as the program dies.
        finality: crashed || record.format === 'traceback' ? 'exit' : undefined,
      });
      return true;
    },
    jobFault: onFault('exception', ({ text, minion, command, evidence }) => {
      const facts = factsOf(text);
      return {
        facts,
        key: keyOf(facts),
        fails: runningJob(command, minion, evidence),
        blocks: [exitingWell(command), quoting(facts.exception ?? facts.said), quoting(facts.said)],
        error: facts.exception,
      };
    }),
  },
  merge: keepFirst,
  describe: ({ said, exception }, { names, reason }) => ({
    detail: adviceOn(exception, reason),
    headline: `${said || 'Python raised an exception'}${minionList('on', names)}${exception && !said.includes(exception) ? `: ${exception}` : ''}`,
  }),
});
