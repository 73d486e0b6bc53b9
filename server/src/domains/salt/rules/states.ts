import { listOf, plural } from '../../../core/text/phrases';
import { withoutStop } from '../../../problems/message';
import { defineRule, type Finding, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { type Operation, operation, type Subject, subjectOf } from '../../../problems/subject';
import { quoting, templateOf } from '../../../problems/template';
import { quoteBriefly, quoteCommand } from '../../../secrets/quote';
import { lines, salt } from '../../examples';
import type { State } from '../job';
import { CHANGES } from '../log/state-log';
import { FILE_MISSING, UNAVAILABLE } from '../output/faults';
import type { StateRun } from '../reports';
import { blamedByStep } from '../state-reason';
import {
  applying,
  hostOf,
  keyAcrossMinions,
  LOADING,
  minionList,
  PILLAR,
  rendering,
  rerunning,
  startingStates,
  stateSubject,
} from '../subjects';
import { MANAGED_FILE } from './render-failed';

interface Facts {
  readonly id?: Maybe<string>;
  readonly name?: Maybe<string>;
  readonly function?: Maybe<string>;
  readonly reason?: Maybe<string>;
  readonly attempts?: Maybe<number>;
  readonly isFileMissing?: boolean;
  readonly isUnavailable?: boolean;
  readonly jid?: Maybe<string>;
  /** Whose reason it is, and whether another minion gave a different one. */
  readonly host?: Maybe<string>;
  readonly reasonsDiffer?: boolean;
  /** How many states it blocked in its latest run. */
  readonly blocked?: number;
  /** How many more failed in the same words in its latest run. */
  readonly others?: number;
}

const block = (id: string, comment: string): string =>
  lines(
    '----------',
    `          ID: ${id}`,
    '    Function: pkg.installed',
    '      Result: False',
    `     Comment: ${comment}`,
  );

function needsOf(comment: string): Subject[] {
  if (comment.startsWith('No Top file')) return [subjectOf('sls', 'top')];
  return /\bpillar\b/i.test(comment) ? [PILLAR] : blamedByStep(comment);
}

/** `exit 1` or `Failed` may be of any state. */
const saysEnough = (words: string): boolean => (words.replace(/^exit /, '').match(/[a-z]{2,}/gi)?.length ?? 0) > 1;

/** At the default level Salt logs a state's error without its name, so only its words tie it to the printed state. */
function quotesOf({ state: { name, function: called, reason }, comment }: StateRun): [Operation, ...Operation[]] {
  // Where a state has changes, the log has those in the place of its comment.
  const comments = CHANGES.test(comment) ? [] : [comment.split('\n', 1)[0] ?? '', comment];
  const [first, ...others] = [...comments, /exit -?\d.*/.exec(reason ?? '')?.[0] ?? ''].filter(saysEnough).map(quoting);
  if (first) return [first, ...others];
  return [operation('quote', subjectOf('message', name && `${called} ${name.slice(0, 300)}`))];
}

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
      lines('web01:', block('haproxy', 'No such package')),
      'State haproxy (pkg.installed) failed on web01: No such package',
    ],
    [
      lines('web01:', ...['git', 'curl', 'jq'].map((id) => block(id, 'Could not get the lock of dpkg'))),
      'State git (pkg.installed) and 2 others failed on web01: Could not get the lock of dpkg',
    ],
    [
      lines('web01:', block('states', 'No Top file matches').replace('pkg.installed', 'no.None')),
      'No state was run on web01: No Top file matches',
    ],
  ],
  ignores: [lines('web01:', '  Name: fail2ban - Function: service.running - Result: Clean')],
  on: {
    state(run, report) {
      const { state, comment, minion, seenIn, command, pid, verdict, errors, retries, blocker, requisite, alike } = run;
      const hasFailed = state.result === false || retries.length > 0;
      if (seenIn === 'output') report.succeed(startingStates(minion), verdict);
      // The failure that this ends may be in another file.
      if (!hasFailed) return state.result && report.succeed(applying(run), verdict);
      const key = keyAcrossMinions(alike ?? blocker ?? state, minion);
      if (blocker) report.learn(key, { blocked: 1 });
      if (requisite !== null) return;
      const host = hostOf(minion);
      const { id, name, function: called, reason, attempts } = state;
      const [quoted, ...others] = quotesOf(run);
      const isUnavailable = UNAVAILABLE.test(comment);
      const blocks = [quoted, ...others, ...(isUnavailable ? [LOADING] : [])];
      if (MANAGED_FILE.test(comment)) blocks.push(rendering(null, { source: verdict.source, pid }));
      if (seenIn === 'output') blocks.push(...rerunning(command, minion, verdict));
      const [{ jid }, isFileMissing] = [command, FILE_MISSING.test(comment)];
      const facts = { id, name, function: called, reason, attempts, jid, host, isFileMissing, isUnavailable };
      const finding: Finding<Facts> = {
        key,
        name: seenIn === 'output' ? host : null,
        fails: name === null ? quoted : applying(run),
        finality: 'result',
        joins: name === null ? quoted : undefined,
        blocks,
        error: reason,
        needs: needsOf(comment),
        facts: alike ? { others: 1 } : facts,
      };
      const evidence = state.result === false ? verdict : errors.at(-1);
      if (evidence) report.add({ evidence, also: errors, severity: 'error', counter: alike ? null : seenIn }, finding);
      for (const { evidence, seconds: delay } of retries)
        report.add({ evidence, severity: 'warning', kind: 'backoff', delay, counter: null }, finding);
      if (state.result === true) report.succeed(applying(run), verdict);
    },
  },
  merge(known, found) {
    const isOfAnother = known.host !== found.host && known.reason && found.reason;
    const differs = isOfAnother && templateOf(known.reason) !== templateOf(found.reason);
    // A finding with neither count is of the state itself, in a new run.
    const sum = (count: 'blocked' | 'others'): number =>
      found.blocked || found.others ? (known[count] ?? 0) + (found[count] ?? 0) : 0;
    const reasonsDiffer = Boolean(known.reasonsDiffer || differs);
    return { reasonsDiffer, ...found, blocked: sum('blocked'), others: sum('others') };
  },
  describe(facts, { names, recovered }) {
    const { id, name, function: called, reason, attempts, jid, host, reasonsDiffer, blocked, others } = facts;
    // A highstate that matches nothing makes up a state to say so.
    if (called === 'no.None' && reason)
      return {
        headline: `No state was run${minionList('on', names)}: ${reason}`,
        command: shell`salt-call state.show_top`,
      };
    const isCommand = called?.startsWith('cmd.');
    const quote = isCommand && (id ?? name) === name ? quoteCommand : quoteBriefly;
    const subject = (id ?? name) ? `State ${quote(id ?? name ?? '', 70)}${called ? ` (${called})` : ''}` : 'A state';
    const where = minionList('on', names);
    const tries =
      attempts && attempts > 1 ? (recovered ? ` until attempt ${attempts}` : ` in all ${attempts} attempts`) : '';
    const command = id && name !== id && isCommand ? `\`${quoteCommand(name ?? '', 60)}\`, ` : '';
    const blocks = blocked ? `; it blocks ${plural(blocked, 'other state')}` : '';
    return {
      headline: `${subject}${others ? ` and ${plural(others, 'other')}` : ''} failed${where}${tries}${reasonsDiffer && host ? ` for different reasons; on ${host}` : ''}${reason ? `: ${command}${quoteBriefly(blocked ? withoutStop(reason) : reason, 180)}` : ''}${blocks}`,
      detail: reason
        ? undefined
        : 'Terse output gives no reason, so it may only have been blocked by an earlier failure.',
      command: shell`salt-run jobs.lookup_jid ${jid}`,
    };
  },
});

/** One ID may declare several states, which only their functions tell apart. */
function nameOfBlocker({ id, name, function: called }: State, blocked: State): string | null {
  return id !== null && id === blocked.id ? `${id} (${called})` : (id ?? name);
}

export const stateBlocked = defineRule<{ readonly requisite: Maybe<string>; readonly isShown: boolean }>({
  code: 'salt.state-blocked',
  meaning: 'Salt did not try the state, because one that it requires had failed. It will run once that one passes.',
  matches: [
    [
      lines(
        '----------',
        '          ID: wheels',
        '    Function: pip.installed',
        '      Result: False',
        '     Comment: One or more requisite failed: build.libjpeg',
      ),
      'State wheels was not run: its requisite build.libjpeg failed, which this log does not show',
    ],
  ],
  on: {
    state(run, report) {
      const { state, minion, verdict, blocker, requisite, alike, command } = run;
      if (requisite === null) return;
      const cause = blocker && (alike ?? blocker);
      report.add(
        { evidence: verdict, severity: 'error', counter: null },
        {
          facts: { requisite: blocker ? nameOfBlocker(blocker, state) : requisite, isShown: blocker !== null },
          key: blocker ? keyAcrossMinions(blocker, minion) : requisite,
          name: quoteBriefly(state.id ?? state.name ?? '', 50),
          fails: applying(run),
          finality: 'result',
          blocked: true,
          blocks: rerunning(command, minion, verdict),
          needs: cause ? [stateSubject(cause, null)] : [],
        },
      );
    },
  },
  describe({ requisite, isShown }, { names }) {
    const [states, their] =
      names.length > 1
        ? [`States ${listOf(names)} were`, 'their']
        : [`${names[0] ? `State ${names[0]}` : 'A state'} was`, 'its'];
    const named = requisite ? ` ${quoteBriefly(requisite, 80)}` : '';
    return {
      headline: `${states} not run: ${their} requisite${named} failed${isShown ? '' : ', which this log does not show'}`,
    };
  },
});
