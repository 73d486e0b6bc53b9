import type { MappedText } from '../text/mapped-text';

/** A line as it was before a web page kept its spacing with no-break spaces, or a forum curled all its quotes. */
export function retype(line: MappedText): MappedText {
  const { text } = line;
  const spaced = text.includes('\u00a0') ? line.replace(/\u00a0+/g, (spaces) => ' '.repeat(spaces.length)) : line;
  // Beside straight quotes, or inside a word such as a password, curly ones are the program's own.
  return text.includes('“') && !/"|\w“\w/.test(text) ? spaced.replace(/[“”]/g, () => '"') : spaced;
}
