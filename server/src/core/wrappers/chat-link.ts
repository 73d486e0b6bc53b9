import type { MappedText } from '../text/mapped-text';

// <https://h:6443/api>     Slack also makes a link of a bare name:  <http://example.test|example.test>
const LINK_START = /<(?=https?:\/\/[^\s<>|]{1,2000}>)|<https?:\/\/[^\s<>|]{1,2000}\|(?=[^\s<>|]{1,2000}>)/;
const LINK_END = />(?<=<https?:\/\/[^\s<>]{1,4001}>)/;
const BRACKETS = new RegExp(`${LINK_START.source}|${LINK_END.source}`, 'g');

/** A line without the angle brackets that a chat program or mail put around its URLs. */
export function withoutLinkBrackets(line: MappedText): MappedText {
  // The text column of a hexdump shows bytes.
  return line.text.includes('<http') && !line.text.endsWith('|') ? line.replace(BRACKETS, () => '') : line;
}
