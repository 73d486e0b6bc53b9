import type { Log } from '../../analysis/log';
import { formatNumber } from '../../core/text/phrases';
import { GAP_SIGN } from '../../protocol/bundle';
import { panelRows } from '../editor/diagnostics';
import type { Pace } from '../pace';
import type { Judgement } from './judgement';

/** VS Code keeps a document of more than 50 MB from extensions. */
const MOST_CHARACTERS = 40_000_000;
/** On either side of a line that a row leads to. */
const NEAR_LINES = 500;

/** A log as a document. Of one that is too large, only the lines near those that rows lead to; all keep their numbers. */
export async function evidenceText(
  log: Log,
  judgement: Judgement,
  pace: Pace,
  limit: number = MOST_CHARACTERS,
): Promise<string> {
  const { lineCount } = log.analysis;
  const texts = new Array<string | undefined>(lineCount).fill(undefined);
  const fill = async (spans: readonly (readonly [number, number])[]): Promise<boolean> => {
    let characters = lineCount;
    for (const [from, to] of spans) {
      for (let line = Math.max(0, from); line < Math.min(to, lineCount); line++) {
        if (texts[line] !== undefined) continue;
        // A lone \r would start a line in the editor that the log does not have.
        const text = log.line(line).replaceAll('\r', ' ');
        characters += text.length;
        if (characters > limit) return false;
        texts[line] = text;
        if (pace.isDue()) await pace.pause();
      }
    }
    return true;
  };
  if (await fill([[0, lineCount]])) return texts.join('\n');
  texts.fill(undefined);
  const lines = linkedLines(judgement, lineCount);
  await fill([0, NEAR_LINES].flatMap((near) => lines.map((line) => [line - near, line + near + 1] as const)));
  return withGapNotes(texts);
}

function linkedLines(judgement: Judgement, lineCount: number): number[] {
  const marks = judgement.causesInLog.flatMap(({ problems }) =>
    problems.slice(0, 1).flatMap(({ mark, evidence, recovery }) => [mark, evidence[0], evidence.at(-1), recovery]),
  );
  const rows = panelRows(judgement).rows.map(({ mark }) => mark);
  return [...[...rows, ...marks].flatMap((mark) => mark?.line ?? []), 0, lineCount - 1];
}

function withGapNotes(texts: (string | undefined)[]): string {
  for (let from = texts.indexOf(undefined); from >= 0; ) {
    let to = from;
    while (to < texts.length && texts[to] === undefined) to++;
    const note = `${GAP_SIGN} This log is too large to show whole. "Open as excerpt" shows any of lines ${formatNumber(from + 1)}–${formatNumber(to)}.`;
    texts[from] = note;
    texts[to - 1] = note;
    from = texts.indexOf(undefined, to);
  }
  return texts.join('\n');
}
