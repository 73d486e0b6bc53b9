import { addTo } from '../../core/state/lists';
import { figure } from '../../core/text/phrases';
import type { Problem } from '../../problems/problem';
import { BRIEF_MS } from '../../problems/problem';
import type { Subject } from '../../problems/subject';
import { partsOf } from '../../problems/subject';
import { templateOf } from '../../problems/template';
import { quoteBriefly } from '../../secrets/quote';
import { isActive } from '../cause';
import type { History, PlacedLog, Source } from '../history';
import type { Judged } from '../judged';
import { persists, SETTLED_MS } from '../rhythm';
import type { Likeness } from './comparison';

/** A problem with how often one source logged it. */
interface Incidence {
  readonly judged: Judged;
  readonly source: Source;
  readonly count: number;
}

/** So many times its rate in the good run is far more frequent, and so many times as long is far longer. */
const FAR = 5;
/** Fewer than this may be chance, at any rate. */
const LEAST_FREQUENT = 10;
const PATH_CHARACTERS = 120;

// Numbers that name what went wrong:  403 Forbidden     exit status 137     last exit 1
const CODE = /(?<![\w.:,/-])[45]\d\d(?= [A-Z])|(?<=\b(?:exit|exited with|code|status)[ :=]{1,2})\d{1,3}\b/g;
// The hash of a ReplicaSet may have no digit:  web-bcdfghjkl-q2m4x
const GENERATED = /-[bcdf-hj-np-tv-xz24-9]{8,10}\b/g;
const PORT = /:\d{1,5}$/;

const generalised = (text: string): string => templateOf(text.replace(GENERATED, ''));

/** What fails, on whichever host or in whichever replica. A port says which service an address is of. */
function keyOfFailing({ kind, name }: Subject): string {
  const port = kind === 'endpoint' ? PORT.exec(name ?? '')?.[0] : undefined;
  return `${kind} ${kind === 'process' ? '' : (port ?? generalised(name ?? ''))}`;
}

function failingIn({ subject, unrecovered, role }: Problem): string[] {
  if (role === 'catch-all') return [];
  return [subject, ...unrecovered.map(({ awaits }) => awaits[0]?.subject)].flatMap((one) =>
    one ? keyOfFailing(one) : [],
  );
}

/** How it fails. */
function keyOfFailure({ code, headline, subject, chain }: Problem): string {
  const outer = subject ? partsOf(subject).slice(1) : [];
  const said = outer.reduce((text, { name }) => (name ? text.replaceAll(name, '0') : text), headline);
  // Where a headline is cut depends on the lengths of the names in it.
  const words = headline.includes('…') && chain.length > 0 ? chain.join(': ') : generalised(said);
  return `${code} ${headline.match(CODE) ?? ''} ${words}`;
}

function incidencesOf(judged: Judged, log: PlacedLog, history: History): Incidence[] {
  const { evidence, count } = judged.problem;
  const pieces = new Map<string, number>();
  for (const { source } of evidence) pieces.set(source, (pieces.get(source) ?? 0) + 1);
  return Array.from(pieces, ([name, own]) => ({
    judged,
    source: history.sourceOf(log, name),
    count: Math.ceil((count * own) / evidence.length),
  }));
}

function isFarMoreFrequent(now: Incidence, good: Incidence): boolean {
  const spanOf = ({ fromMs, toMs }: Source): number => Math.max(BRIEF_MS, toMs - fromMs);
  const isTimed = now.source.runs.length > 0 && good.source.runs.length > 0;
  const scale = isTimed ? spanOf(now.source) / spanOf(good.source) : (now.source.lines + 1) / (good.source.lines + 1);
  // A burst at start-up is as large in a short log as in a long one.
  return now.count >= Math.max(LEAST_FREQUENT, 2 * good.count, FAR * scale * good.count);
}

function nowStays({ standing, finality, rhythm }: Judged, good: Judged): boolean {
  if (!isActive(standing) || isActive(good.standing)) return false;
  return (
    finality !== null ||
    (rhythm !== undefined && persists(rhythm, Math.max(SETTLED_MS, FAR * (good.rhythm?.lastedMs ?? 0))))
  );
}

function likenessTo(now: Incidence, good: Incidence): Likeness {
  const { path, problem } = good.judged;
  const there = `(×${figure(good.count)}, ${quoteBriefly(path, PATH_CHARACTERS)}:${problem.mark.line + 1})`;
  const worse = (how: string): Likeness => ({
    status: 'worse',
    reason: `The good run has it too ${there}, but ${how}.`,
  });
  if (now.judged.finality === 'exit' && now.judged.standing !== 'routine') return worse('it ends a run');
  if (isFarMoreFrequent(now, good)) return worse(`it is far more frequent now (×${figure(now.count)})`);
  if (nowStays(now.judged, good.judged)) return worse('there it passed');
  return { status: 'usual', reason: `The good run has it too ${there}.` };
}

const NEW: Likeness = { status: 'new', reason: 'The good run does not have it.' };
const UNCOMPARED: Likeness = { status: 'uncompared', reason: 'The good run has no such source.' };
const NEWEST_FIRST: readonly Likeness['status'][] = ['new', 'uncompared', 'worse', 'usual'];

export const newerFirst = (a: Likeness, b: Likeness): number =>
  NEWEST_FIRST.indexOf(a.status) - NEWEST_FIRST.indexOf(b.status);

/** What the good run's sources of one role have of one failure. */
interface Precedent {
  /** The most frequent. */
  readonly incidences: readonly Incidence[];
  readonly failing: ReadonlySet<string>;
}

/** A fleet has one failure on thousands of hosts, and not each can be compared with each. */
const MOST_PRECEDENTS = 20;

/** The trouble of a good run. */
export class UsualTrouble {
  private readonly byFailure = new Map<string, Incidence[]>();
  private readonly precedents = new Map<ReadonlySet<Source>, Map<string, Precedent>>();

  add(judged: Judged, log: PlacedLog, history: History): void {
    const key = keyOfFailure(judged.problem);
    for (const incidence of incidencesOf(judged, log, history)) addTo(this.byFailure, key, incidence);
  }

  /** It is usual only if it is so in each of its sources; and in one, if any source of the same role shows that. */
  likenessOf(
    judged: Judged,
    log: PlacedLog,
    history: History,
    peersOf: (source: Source) => ReadonlySet<Source> | undefined,
  ): Likeness {
    const [failure, failing] = [keyOfFailure(judged.problem), failingIn(judged.problem)];
    const inSources = incidencesOf(judged, log, history).map((now) => {
      const peers = peersOf(now.source);
      if (!peers) return UNCOMPARED;
      const precedent = this.precedentOf(failure, peers);
      if (!failing.every((key) => precedent.failing.has(key))) return NEW;
      const likenesses = precedent.incidences.map((good) => likenessTo(now, good));
      return likenesses.find(({ status }) => status === 'usual') ?? likenesses[0] ?? NEW;
    });
    return inSources.sort(newerFirst)[0] ?? UNCOMPARED;
  }

  private precedentOf(failure: string, peers: ReadonlySet<Source>): Precedent {
    const ofRole = this.precedents.get(peers) ?? new Map<string, Precedent>();
    const known = ofRole.get(failure);
    if (known) return known;
    const there = this.byFailure.get(failure)?.filter(({ source }) => peers.has(source)) ?? [];
    const precedent = {
      failing: new Set(there.flatMap(({ judged }) => failingIn(judged.problem))),
      incidences: there.sort((a, b) => b.count - a.count).slice(0, MOST_PRECEDENTS),
    };
    this.precedents.set(peers, ofRole.set(failure, precedent));
    return precedent;
  }
}
