import { groupBy } from '../../core/state/lists';
import { formatNumber } from '../../core/text/phrases';
import { timeText } from '../../protocol/logged-time';
import type { Timeline, TimelineMark, TimelineRow } from '../../protocol/report';
import { joinFacts } from '../labels';
import type { ReportSource } from '../report/source';

/** With a row for each kind of change above the problems, since those often begin at one. */
export function withChanges(timeline: Timeline | null, { overview, uriOf }: ReportSource): Timeline | null {
  if (!timeline) return null;
  const { fromMs, toMs } = timeline.range;
  const inRange = overview.changes.flatMap(({ ms, kind, text, path, line }) => {
    if (ms === null || ms < fromMs || ms > toMs) return [];
    const place = { line: line - 1, uri: uriOf(path), title: joinFacts(timeText(ms), text) };
    const mark: TimelineMark = { ...place, fromMs: ms, toMs: ms, shape: 'diamond', badge: 'changed' };
    return { kind, text, mark };
  });
  const rows = Array.from(
    groupBy(inRange, ({ kind }) => kind),
    ([kind, changes]): TimelineRow => {
      const [marks, first] = [changes.map(({ mark }) => mark), changes[0]];
      const label = changes.length === 1 && first ? first.text : `${formatNumber(changes.length)} changes`;
      return {
        key: kind,
        label,
        detail: kind,
        badge: 'changed',
        line: first?.mark.line ?? null,
        uri: first?.mark.uri,
        marks,
      };
    },
  );
  if (rows.length === 0) return timeline;
  const note = joinFacts(
    formatNumber(inRange.length),
    overview.omitted.changes > 0 && 'only those nearest to the failure',
  );
  const section = { kind: 'waterfall', title: 'Changes', note, rows } as const;
  return { ...timeline, sections: [section, ...timeline.sections] };
}
