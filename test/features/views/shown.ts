import { Origins } from '../../../client/src/views/origins';
import type { View } from '../../../server/src/protocol/views';

/** For each line of a view, the line of its log counted from 1, with `~` for context and `×N` for repeats. */
export function margin({ segments, lineCount }: View): string {
  const origins = new Origins(segments, lineCount, [{ uri: 'log', origins: undefined }]);
  return Array.from({ length: lineCount }, (_, line) => {
    const { isContext, repeats } = origins.segmentAt(line);
    return `${isContext ? '~' : ''}${origins.originOf(line).line + 1}${repeats ? `×${repeats}` : ''}`;
  }).join(' ');
}
