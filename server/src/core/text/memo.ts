import { detach } from './detach';

const MOST_TEXTS = 1024;
const LONGEST_TEXT = 2048;
/** Where texts hardly repeat, remembering them only costs, and is given up for this many calls. */
const REST_CALLS = 16 * MOST_TEXTS;

/**
 * A function that remembers its latest answers, for work on words that come again and again: a loop logs one failure
 * thousands of times, and several rules ask about each. `read` must be pure. It gets a detached copy of the text, so
 * any part of that in its answer is safe to keep; the answer is shared, and must not be changed.
 */
export function memoised<Answer>(read: (text: string) => Answer): (text: string) => Answer {
  const known = new Map<string, { readonly answer: Answer }>();
  let hits = 0;
  let resting = 0;
  return (text) => {
    if (resting > 0) resting--;
    if (resting > 0 || text.length > LONGEST_TEXT) return read(detach(text));
    const remembered = known.get(text);
    if (remembered) {
      hits++;
      return remembered.answer;
    }
    if (known.size >= MOST_TEXTS) {
      known.clear();
      if (hits < MOST_TEXTS / 4) resting = REST_CALLS;
      hits = 0;
    }
    const copy = detach(text);
    const answer = read(copy);
    known.set(copy, { answer });
    return answer;
  };
}

/** A detached copy of a text that comes again and again, such as a state's name: its keepers share that one copy. */
export const intern = memoised((text) => text);
