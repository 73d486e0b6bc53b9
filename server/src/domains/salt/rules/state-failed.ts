import { listOf, plural } from '../../../core/text/phrases';
import type { Finding } from '../../../problems/rule';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { operation, processOf, subjectOf } from '../../../problems/subject';
import { quoting, templateOf } from '../../../problems/template';
import { quoteBriefly } from '../../../secrets/quote';
import { lines, salt } from '../../examples';
import type { State } from '../job';
import { EXITING_WELL } from '../subjects';

interface Facts {
  readonly id?: Maybe<string>;
  readonly name?: Maybe<string>;
  readonly function?: Maybe<string>;
  readonly reason?: Maybe<string>;
  readonly attempts?: Maybe<number>;
  readonly jid?: Maybe<string>;
  /** Whose reason it is, and whether another minion gave a different one. */
  readonly host?: Maybe<string>;
  readonly reasonsDiffer?: boolean;
  /** How many states it blocked in its latest run. */
  readonly blocked?: number;
}

/** A log has a state's name but not its ID, and terse output has either; the name is what they share most often. */
function keyOf({ name, function: called, reason }: State): string {
  return name === null ? templateOf(reason ?? '') : `${called} ${name.trim().slice(0, 300)}`;
}

const block = (id: string, comment: string): string =>
  lines(
    '----------',
    `          ID: ${id}`,
    '    Function: pkg.installed',
    '      Result: False',
    `     Comment: ${comment}`,
  );

export const stateFailed = defineRule<Facts>({
  code: 'salt.state-failed',
  meaning: 'The state did not reach its goal, and the states that require it were not run. Fix this one first.',
  matches: [
    [
      lines(
        salt('INFO', 'salt.state', 'Running state [./fetch.sh] at time 08:00:00.000000'),
        salt('INFO', 'salt.state', 'Executing state cmd.run for [./fetch.sh]'),
        salt('ERROR', 'salt.loaded.int.module.cmdmod', "Command './fetch.sh' failed with return code: 3"),
        salt(
          'ERROR',
          'salt.state',
          "{'pid': 7, 'retcode': 3, 'stdout': '', 'stderr': 'checksum mismatch\\ngiving up'}",
        ),
        salt('INFO', 'salt.state', 'Completed state [./fetch.sh] at time 08:00:00.000000 (duration_in_ms=5.5)'),
      ),
      'State ./fetch.sh (cmd.run) failed: exit 3: giving up',
    ],
    [
      lines('web01:', block('haproxy', 'No such package'), block('proxy', 'One or more requisite failed: lb.haproxy')),
      'State haproxy (pkg.installed) failed on web01: No such package; it blocks 1 other state',
    ],
  ],
  ignores: [lines('web01:', '  Name: fail2ban - Function: service.running - Result: Clean')],
  on: {
    state({ state, minion, seenIn, jid, verdict, errors, retries, blocker }, report) {
      const troubled = state.result === false || retries.length > 0;
      if (!troubled && !report.awaiting) return;
      const key = keyOf(blocker ?? state);
      const host = minion === 'local' ? null : minion;
      const on = subjectOf('minion', host ?? 'local', verdict.source ? processOf(verdict) : null);
      const applying = operation('apply', subjectOf('state', key, on));
      if (blocker) {
        report.add({ evidence: verdict, severity: 'error', counter: null }, { key, facts: { blocked: 1 } });
        return;
      }
      if (!troubled) return state.result && report.succeed(applying, verdict);
      const { id, name, function: called, reason, attempts } = state;
      // salt-call at its default level logs a state's error without its name, and then prints the state.
      const quoted = quoting(/exit -?\d.*/.exec(reason ?? '')?.[0] ?? reason ?? '');
      const finding: Finding<Facts> = {
        key,
        name: seenIn === 'output' ? host : null,
        fails: name === null ? undefined : applying,
        finality: 'result',
        joins: name === null ? quoted : undefined,
        blocks: seenIn === 'output' ? [quoted, EXITING_WELL] : [],
        facts: { id, name, function: called, reason, attempts, jid, host },
      };
      const evidence = state.result === false ? verdict : errors.at(-1);
      if (evidence) report.add({ evidence, also: errors, severity: 'error', counter: seenIn }, finding);
      for (const retry of retries) {
        report.add(
          { evidence: retry.evidence, severity: 'warning', kind: 'backoff', delay: retry.seconds, counter: null },
          finding,
        );
      }
      if (state.result === true) report.succeed(applying, verdict);
    },
  },
  merge: (known, found) => ({
    reasonsDiffer:
      known.reasonsDiffer ||
      Boolean(
        found.reason &&
          known.host !== found.host &&
          templateOf(found.reason) !== templateOf(known.reason ?? found.reason),
      ),
    ...found,
    blocked: found.blocked ? (known.blocked ?? 0) + 1 : 0,
  }),
  describe({ id, name, function: called, reason, attempts, jid, host, reasonsDiffer, blocked }, { names, recovered }) {
    const subject =
      (id ?? name) ? `State ${quoteBriefly(id ?? name ?? '', 70)}${called ? ` (${called})` : ''}` : 'A state';
    const where = names.length > 0 ? ` on ${listOf(names)}` : '';
    const tries =
      attempts && attempts > 1 ? (recovered ? ` until attempt ${attempts}` : ` in all ${attempts} attempts`) : '';
    const command = id && name !== id && called?.startsWith('cmd.') ? `\`${quoteBriefly(name ?? '', 60)}\`, ` : '';
    const blocks = blocked ? `; it blocks ${plural(blocked, 'other state')}` : '';
    return {
      headline: `${subject} failed${where}${tries}${reasonsDiffer && host ? ` for different reasons; on ${host}` : ''}${reason ? `: ${command}${quoteBriefly(reason, 180)}` : ''}${blocks}`,
      detail: reason
        ? undefined
        : 'Terse output gives no reason, so it may only have been blocked by an earlier failure.',
      command: shell`salt-run jobs.lookup_jid ${jid}`,
    };
  },
});
