import type { Maybe } from '../../problems/rule';
import { exceptionIn } from '../system/formats/traceback';

export interface CompileError {
  readonly sls?: Maybe<string>;
  readonly line?: Maybe<string>;
  readonly cause: string;
}

// Rendering SLS 'base:web.nginx' failed: Jinja variable 'dict object' has no attribute 'app'; line 3
export const RENDER = /Rendering SLS ['"]?(?<sls>[^'"\s]{1,300}?)['"]? failed(?:, render error)?:/;
const LINE = /; line (?<line>\d{1,7})(?: in template:)?$/;
// PyYAML follows what it was doing, and then what it met, with a place:  in "<unicode string>", line 9, column 1
const YAML_PLACE = /^in "[^"]{1,300}", line (?<line>\d{1,7}), column /;
const LIST_ITEM = /^- ['"]?/;

/** The line of an error that says what is wrong. Often that is not its first. */
export function gistOfError(error: string): CompileError {
  const lines = error
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const [first = '', second = first] = lines;
  const place = first.startsWith('while ') ? lines.findLastIndex((line) => YAML_PLACE.test(line)) : -1;
  if (place > 0) return { line: YAML_PLACE.exec(lines[place] ?? '')?.groups?.line, cause: lines[place - 1] ?? first };
  if (first.startsWith('Traceback')) return { cause: exceptionIn(error) ?? first };
  if (first.includes('Detected conflicting IDs')) return { cause: second };
  return { line: LINE.exec(first)?.groups?.line, cause: first.replace(LINE, '').replace(LIST_ITEM, '') };
}

/** The first of the errors that kept SLS files from becoming states. */
export function readCompileError(text: string): CompileError {
  const match = RENDER.exec(text);
  if (!match) return gistOfError(text.replace(/^Data failed to compile:/, ''));
  const [error = ''] = text.slice(match.index + match[0].length).split(RENDER, 1);
  return { sls: match.groups?.sls, ...gistOfError(error) };
}
