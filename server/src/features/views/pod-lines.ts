import type { Log } from '../../analysis/log';
import { podsIn, podsOf } from '../../domains/kubernetes/pod-references';
import { podSubject } from '../../domains/kubernetes/subjects';
import type { Subject } from '../../problems/subject';
import { agree, isVague, partsOf } from '../../problems/subject';
import { linesOfExchange, linesOfSpan } from './related-lines';

type Mention = readonly [subjects: readonly Subject[], lines: Iterable<number>];

function* mentionsIn(log: Log): Iterable<Mention> {
  const { problems, exchanges, sections, lineCount } = log.analysis;
  for (const { subject, evidence } of problems) if (subject) yield [[subject], evidence.map(({ line }) => line)];
  for (const exchange of exchanges) {
    const bodies = [exchange.requestBody, exchange.responseBody].flatMap((body) =>
      body?.kind === 'Pod' ? podSubject({ pod: body.name, namespace: body.namespace }) : [],
    );
    yield [[...podsIn(exchange.url ?? ''), ...bodies], linesOfExchange(exchange)];
  }
  for (const { kind, name, detail, range } of sections) {
    const lines = linesOfSpan({ line: range.start.line, endLine: range.end.line });
    if (kind === 'object') yield [[podSubject({ pod: name, namespace: detail })], lines];
  }
  for (const record of log.records(0, lineCount - 1)) yield [podsOf(record), [record.line]];
}

/** Those that do not give the namespace count only where the log has no other pod of that name. */
export function* linesOfPod(log: Log, pod: Subject): Iterable<number | null> {
  const unplaced: Iterable<number>[] = [];
  let hasNamesake = false;
  for (const [subjects, lines] of mentionsIn(log)) {
    const namesakes = subjects.flatMap(partsOf).filter(({ kind, name }) => kind === 'pod' && name === pod.name);
    const meant = namesakes.filter((namesake) => agree(namesake, pod));
    hasNamesake ||= meant.length < namesakes.length;
    if (meant.some((namesake) => !isVague(namesake))) yield* lines;
    else if (meant.length > 0) unplaced.push(lines);
    yield null;
  }
  if (!hasNamesake) for (const lines of unplaced) yield* lines;
}
