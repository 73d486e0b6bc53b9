import { memoised } from '../core/text/memo';
import { findLikelySecrets } from './find';

/** Text for a message, with client-go's own `<masked>` in the place of each secret. */
export const maskSecrets = memoised((text) => {
  let masked = '';
  let done = 0;
  for (const { start, end } of findLikelySecrets(text)) {
    masked += `${text.slice(done, start)}<masked>`;
    done = end;
  }
  return masked + text.slice(done);
});
