import { startsLikeWrapper, WITHOUT_START } from '../../domains/system/wrappers/registry';
import { MappedText } from '../text/mapped-text';
import { memoised } from '../text/memo';
import { layOutCollapsed } from './collapsed';
import { headingIn } from './heading';
import { WrapperState } from './wrapper-state';

/**
 * Whether a line without a header has nothing to take off, lay out or learn from, unless the file has shown a prefix
 * without a name. That takes twenty patterns to find out, and a traceback or a script brings the same lines each time.
 */
export const isBare = memoised((text) => {
  if (startsLikeWrapper(text) || headingIn(text)) return false;
  const line = new MappedText(text, 0);
  const state = new WrapperState();
  return !WITHOUT_START.some((wrapper) => wrapper.peel(line, state)) && !layOutCollapsed(line, undefined);
});
