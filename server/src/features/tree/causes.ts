import { formatDuration } from '../../core/text/duration';
import { abridge, formatNumber, plural } from '../../core/text/phrases';
import { type Mark, rangeOfMark } from '../../core/text/position';
import { type Cause, isActive, isAlarm } from '../../incident/cause';
import type { TreeNode } from '../../protocol/editor';
import { quoteCommand } from '../../secrets/quote';
import { countFolded, whyThisRank } from '../incident/account';
import { evidenceOf, isFold, isListed, membersOf, problemsIn, type ShownIncident } from '../incident/judgement';
import { causeBadge, clockTime, joinFacts, lineLabel } from '../labels';
import { type Branch, paged } from './branch';

/** More would push the next cause out of sight, so the rest share a row. */
const MOST_EFFECTS = 5;

export interface TreeContext extends ShownIncident {
  /** The words at a place, where there is one log, which is at hand. */
  readonly quote?: (mark: Mark) => string;
  /** Whose log it is, and its short path, where there are several. */
  readonly nameOf?: (path: string) => { readonly program: string; readonly name: string };
}

/** The causes by rank, each above its effects; the exposures; and one row for all that is over or routine. */
export function causeBranches(context: TreeContext): Branch[] {
  const causes = [...context.incident.causes, ...context.exposures];
  const folded = causes.filter((cause) => !isListed(cause));
  const listing = { branchOf: (cause: Cause) => causeBranch(context, cause, false) };
  const fold: Branch = {
    node: { key: 'folded', label: countFolded(folded), badge: 'neutral', children: 'collapsed' },
    open: () => paged(folded, listing),
  };
  const listed = paged(causes.filter(isListed), {
    branchOf: (cause) => causeBranch(context, cause, cause === causes[0]),
  });
  return folded.length > 0 ? [...listed, fold] : listed;
}

function causeBranch(context: TreeContext, cause: Cause, isOpen: boolean): Branch {
  const { id, path, count, headline, standing, because, effects } = cause;
  if (isFold(cause)) {
    const branchOf = (over: Cause): Branch => causeBranch(context, { ...over, because: null }, false);
    return {
      node: { key: id, label: headline, badge: 'warning', children: 'collapsed' },
      open: () => paged(effects, { branchOf }),
    };
  }
  const name = context.nameOf?.(path).name;
  // One line may tell of many times, as an event does, and several lines of one.
  const lineCount = pathsOf(cause).reduce((sum, own) => sum + evidenceOf(problemsIn(cause, own)).length, 0);
  const inLines = count > 1 && lineCount !== count && `in ${plural(lineCount, 'line')}`;
  const node: TreeNode = {
    key: id,
    label: labelOf(cause),
    description: joinFacts(
      isKnown(cause) && headline,
      count > 1 && `×${formatNumber(count)}`,
      !isActive(standing) && standing,
      name,
    ),
    tooltip: [
      cause.message,
      inLines && `It happened ${plural(count, 'time')}, which the log tells ${inLines}.`,
      because,
      cause.explanation,
      cause.command,
      cause.url,
      joinFacts(name, lineLabel(cause.mark.line), cause.code),
    ]
      .filter(Boolean)
      .join('\n\n'),
    badge: causeBadge(cause),
    uri: context.uriOf(path),
    range: rangeOfMark(cause.mark),
    target: { kind: 'problem', ids: problemsIn(cause, path).map((problem) => problem.id) },
    command: cause.command ?? undefined,
    why: cause.signals.length > 0 ? whyThisRank(cause) : undefined,
    children: isOpen && effects.some(isAlarm) ? 'expanded' : 'collapsed',
  };
  if (cause.siblings.length > 0) {
    const branchOf = (member: Cause): Branch => causeBranch(context, member, false);
    return { node, open: () => paged(membersOf(cause), { branchOf }) };
  }
  return {
    node,
    open: () => (effects.length > 0 ? effectBranches(context, effects, isOpen) : evidenceBranches(context, cause)),
  };
}

const isKnown = ({ problems }: Cause): boolean => problems[0]?.problem.role !== 'catch-all';

/** A sidebar shows some 25 characters, which a headline spends on its subject. So: `Crash loop: web-1/api`. */
function labelOf(cause: Cause): string {
  const { code, subject, reason, headline, likeness } = cause;
  const news = likeness?.status === 'new' || likeness?.status === 'worse' ? `[${likeness.status}] ` : '';
  if (!isKnown(cause)) return news + headline;
  const kind = code.slice(code.indexOf('.') + 1);
  const why = reason?.id ?? kind;
  // `certificate-expired` says all that `certificate` does.
  const words = (subject?.name || kind.includes(why) ? kind : why.includes(kind) ? why : `${kind}: ${why}`).replaceAll(
    '-',
    ' ',
  );
  // A name may start with its namespace, or be a command, whose arguments no title shows.
  const name = subject?.name?.replace(/^[\w.-]+\//, '');
  const label = name
    ? `${words}: ${subject?.kind === 'service' || !name.includes(' ') ? abridge(name) : quoteCommand(name)}`
    : words;
  return news + label.charAt(0).toUpperCase() + label.slice(1);
}

function effectBranches(context: TreeContext, effects: readonly Cause[], isOpen: boolean): Branch[] {
  const branchOf = (effect: Cause): Branch => causeBranch(context, effect, isOpen && effect === effects[0]);
  if (effects.length <= MOST_EFFECTS) return effects.map(branchOf);
  const others = effects.slice(MOST_EFFECTS - 1);
  const node: TreeNode = { key: 'more', label: plural(others.length, 'more effect'), children: 'collapsed' };
  return [...effects.slice(0, MOST_EFFECTS - 1).map(branchOf), { node, open: () => paged(others, { branchOf }) }];
}

/** Its lines; in an incident of several logs, under the name of each. */
function evidenceBranches(context: TreeContext, cause: Cause): Branch[] {
  const { nameOf } = context;
  if (!nameOf) return linesIn(context, cause, cause.path);
  return paged(pathsOf(cause), {
    branchOf: (path) => ({
      node: {
        key: `log ${path}`,
        label: nameOf(path).program,
        description: joinFacts(plural(evidenceOf(problemsIn(cause, path)).length, 'line'), nameOf(path).name),
        tooltip: nameOf(path).name,
        children: 'collapsed',
      },
      open: () => linesIn(context, cause, path),
    }),
  });
}

function pathsOf({ problems }: Cause): string[] {
  return [...new Set(problems.map(({ path }) => path))];
}

function linesIn(context: TreeContext, cause: Cause, path: string): Branch[] {
  const { kind, recovery } = problemsIn(cause, path)[0] ?? {};
  const lineNode = (mark: Mark, title: string | null, fact?: string | false): TreeNode => ({
    key: `${mark.line}:${mark.start}`,
    label: joinFacts(title, lineLabel(mark.line)),
    // The evidence of an exposure is the secret itself.
    description: joinFacts(fact, kind !== 'exposure' && context.quote?.(mark)),
    uri: context.uriOf(path),
    range: rangeOfMark(mark),
    target: { kind: 'line', line: mark.line },
  });
  const lines = paged(evidenceOf(problemsIn(cause, path)), {
    branchOf: (seen) => ({
      node: lineNode(seen, clockTime(seen.ms), seen.delay !== null && `waits ${formatDuration(seen.delay * 1000)}`),
    }),
  });
  if (!recovery) return lines;
  return [...lines, { node: { ...lineNode(recovery, 'Recovered'), key: 'recovery', badge: 'recovered' } }];
}
