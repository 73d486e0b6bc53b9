import { detach } from './detach';

const MOST_TEXTS = 1024;
const LONGEST_TEXT = 2048;

/**
 * A function that remembers its latest answers, for work on words that come again and again: a loop logs one failure
 * thousands of times, and several rules ask about each. `read` must be pure. It gets a detached copy of the text, so
 * any part of that in its answer is safe to keep; the answer is shared, and must not be changed.
 */
export function memoised<Answer>(read: (text: string) => Answer): (text: string) => Answer {
  const known = new Map<string, { readonly answer: Answer }>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return read(detach(text));
    const remembered = known.get(text);
    if (remembered) return remembered.answer;
    if (known.size >= MOST_TEXTS) known.clear();
    const copy = detach(text);
    const answer = read(copy);
    known.set(copy, { answer });
    return answer;
  };
}

/** A detached copy of a text that comes again and again, such as a state's name: its keepers share that one copy. */
export const intern = memoised((text) => text);
