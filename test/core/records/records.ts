import { logOf } from '../../../server/src/analysis/log-of';

export function recordsOf(...lines) {
  const log = logOf(lines.join('\n'));
  return [...log.records(0, log.analysis.lineCount - 1)];
}
