/** Whether the character at a place is a digit. */
export function isDigitAt(text: string, at: number): boolean {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return code >= 0x30 && code <= 0x39;
}

/** The number that the digits from a place on make, at most `most` of them. Unlike `Number`, it needs no substring. */
export function numberAt(text: string, start: number, most: number = 15): number {
  let value = 0;
  for (let at = start, end = Math.min(text.length, start + most); at < end; at++) {
    const digit = text.charCodeAt(at) - 0x30;
    if (digit < 0 || digit > 9) break;
    value = value * 10 + digit;
  }
  return value;
}
