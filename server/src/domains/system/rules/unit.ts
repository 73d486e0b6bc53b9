import { isAtLeast } from '../../../core/records/record';
import { plural } from '../../../core/text/phrases';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Operation } from '../../../problems/subject';
import { operation, subjectOf } from '../../../problems/subject';
import { lines } from '../../examples';
import { UNIT_NAME } from '../formats/systemd';

interface Facts {
  readonly unit?: Maybe<string>;
  readonly how?: Maybe<string>;
  /** The highest that systemd has counted, and how many the log shows. A stop resets its counter. */
  readonly restarts?: Maybe<number>;
  readonly restartsLogged?: number;
  readonly said?: Maybe<string>;
}

const UNIT = new RegExp(String.raw`(?<![\w@:.\\-])(?<unit>${UNIT_NAME})\b`);
const HOW =
  /code=\w+,? status=\S+[^\s).]|(?<=result ')[\w-]+(?=')|(?<=\(Result: )[\w-]+|[Ss]tart request repeated too quickly/;
const GAVE_UP = /Failed with result|entered failed|\.\w+ failed\.$/;
const RESTARTS = /Scheduled restart job, restart counter is at (?<restarts>\d+)/;

declare module '../../../problems/subject' {
  interface SubjectKinds {
    unit: true;
  }
}

const startingAt = (line: number): Operation => operation(`start at line ${line}`, subjectOf('unit', null));

export const unitFailed = defineRule<Facts>({
  code: 'systemd.unit-failed',
  readsAll: true,
  role: 'symptom',
  meaning: "The unit's process ended with an error. Its own last lines before this say why.",
  patterns: [RESTARTS],
  matches: [
    [
      lines(
        'kubelet.service: Main process exited, code=exited, status=1/FAILURE',
        "kubelet.service: Failed with result 'exit-code'.",
        'kubelet.service: Scheduled restart job, restart counter is at 14.',
      ),
      'Unit kubelet.service failed: code=exited, status=1/FAILURE, 14 restarts',
    ],
  ],
  ignores: ['kubelet.service: Main process exited, code=exited, status=0/SUCCESS'],
  on: {
    statement(statement, report) {
      const { record, text, level } = statement;
      if (record.format !== 'systemd') return false;
      const unit = UNIT.exec(text)?.groups?.unit;
      const key = `${record.source} ${unit ?? (record.source ? text : '')}`;
      const restarts = RESTARTS.exec(text)?.groups?.restarts;
      if (restarts) report.learn(key, { restarts: Number(restarts), restartsLogged: 1 });
      if (!isAtLeast(level, 'warning')) return true;
      // `Failed to start` names a unit by its description, next to the line that gives its name. `systemctl status`
      // gives neither.
      const fails = operation('run', subjectOf('unit', unit));
      const beside = unit && GAVE_UP.test(text) ? [record.line - 1, record.endLine + 1] : [];
      report.add(sighting(statement), {
        key,
        fails: unit ? fails : undefined,
        finality: level === 'error' ? 'exit' : undefined,
        blocks: beside.map(startingAt),
        joins: unit ? undefined : text.startsWith('Failed to start') ? startingAt(record.line) : fails,
        counter: text.replace(UNIT, '').slice(0, 12),
        facts: { unit, how: HOW.exec(text)?.[0], said: text },
      });
      return true;
    },
  },
  merge: (known, found) => ({
    ...found,
    restarts: Math.max(known.restarts ?? 0, found.restarts ?? 0),
    restartsLogged: (known.restartsLogged ?? 0) + (found.restartsLogged ?? 0),
    how: known.how?.startsWith('code') && !found.how?.startsWith('code') ? known.how : found.how,
  }),
  describe({ unit, how, restarts, restartsLogged = 0, said }) {
    const times = Math.max(restarts ?? 0, restartsLogged);
    const failed = `${unit ? `Unit ${unit}` : 'A unit'} failed${how ? `: ${how}` : ''}`;
    return {
      headline: unit || how ? failed + (times > 0 ? `, ${plural(times, 'restart')}` : '') : (said ?? ''),
      command: shell`journalctl -e -u ${unit}`,
    };
  },
});
