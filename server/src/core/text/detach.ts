/** V8 copies any shorter substring. */
const SHORTEST_SHARED = 13;

/**
 * A copy of a substring, for keeping. In V8 a substring holds on to the whole string that it was cut from, here a
 * 64 KB block of the log; joining it to something forces a fresh string.
 */
export function detach(text: string): string {
  return text.length < SHORTEST_SHARED ? text : ` ${text}`.slice(1);
}

export function detachOrNull(text: string | null | undefined): string | null {
  return text ? detach(text) : null;
}
