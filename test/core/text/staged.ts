import { addBlock } from '../../../server/src/core/text/line-splitter';

/** The lines of a text as the pass gets them. They stay staged until the next call. */
export function stagedLines(text) {
  const lines = [];
  addBlock({ addLine: (line) => lines.push(line), note() {} }, Buffer.from(text), 'utf-8', 0, 0);
  return lines;
}
