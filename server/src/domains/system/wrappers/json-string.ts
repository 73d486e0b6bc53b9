import type { Syntax } from '../../../core/syntax';
import { closingQuote, unescapeMapped } from '../../../core/text/escapes';
import { jsonMembers, valueMapped } from '../../../core/text/json-members';
import { MappedText } from '../../../core/text/mapped-text';
import type { Layer, Wrapper } from '../../../core/wrappers/wrapper';
import type { WrapperState } from '../../../core/wrappers/wrapper-state';

const OUTPUT_KEY = String.raw`(?:\w{1,20}[_.])?(?:std(?:out|err)|[Oo]utput|Standard(?:Output|Error)Content)`;
const IS_OUTPUT = new RegExp(`^${OUTPUT_KEY}$`);
// {"rc": 1, "stdout": "…"}     fatal: [n1]: FAILED! => {"rc": 1, …}
const OBJECT = /^(?:[a-z]{2,12}: \[.{1,400}? => )?(?=\{")/;
// Deeper in a document it belongs to a state's changes or to an object, which are read whole.
const MEMBER = new RegExp(`^ {0,8}"${OUTPUT_KEY}(?<list>_lines)?": ?(?=["[])`);
// A string by itself, or in a list
const ITEM = /^ {0,12}"(?![^"\\]{0,200}" ?:)/;
/** A record in its own right, whatever it quotes. */
const OWN_KEYS = ['level', 'levelname', 'severity', 'caller', 'kind', 'log'];
const READ_LINES = 50;

function isLog({ text }: MappedText, { signatures, phrases }: Syntax): boolean {
  const lines = text.split('\n', READ_LINES);
  return lines.length > 1 && lines.some((line) => signatures.search(line) >= 0 || phrases.outputs.test(line));
}

/** The string that opens at a place, if nothing but a comma follows it. */
function stringAt(line: MappedText, open: number): MappedText | undefined {
  const close = closingQuote(line.text, open);
  return /^,?\s*$/.test(line.text.slice(close + 1)) ? unescapeMapped(line.slice(open + 1, close)) : undefined;
}

function peelObject(line: MappedText, open: number, syntax: Syntax): Layer | undefined {
  if (!line.text.includes('\\n') || syntax.phrases.documents.test(line.text)) return undefined;
  const object = line.slice(open);
  const members = jsonMembers(object.text);
  if (OWN_KEYS.some((key) => members.has(key))) return undefined;
  const outputs = [...members].flatMap(([key, span]) =>
    IS_OUTPUT.test(key) && span.quoted && span.end > span.start ? valueMapped(object, span) : [],
  );
  if (!outputs.some((output) => isLog(output, syntax))) return undefined;
  return { text: MappedText.join(open > 0 ? [line.slice(0, open - ' => '.length), ...outputs] : outputs, '\n') };
}

function peelMember(line: MappedText, member: RegExpExecArray, state: WrapperState, syntax: Syntax): Layer | undefined {
  if (member.groups?.list) {
    // Ansible follows each output with a list of its lines.
    state.listed = { line: line.line, repeats: state.outputLine === line.line - 1 };
    return undefined;
  }
  const text = line.text[member[0].length] === '"' ? stringAt(line, member[0].length) : undefined;
  if (!text || !isLog(text, syntax)) return undefined;
  state.outputLine = line.line;
  return { text };
}

function peelItem(line: MappedText, open: number, state: WrapperState, syntax: Syntax): Layer | undefined {
  const text = stringAt(line, open);
  if (!text) return undefined;
  const { listed } = state;
  if (listed?.line !== line.line - 1) return open === 0 && isLog(text, syntax) ? { text } : undefined;
  state.listed = { ...listed, line: line.line };
  return { text: listed.repeats ? text.slice(0, 0) : text };
}

/** A command's output as automation reports it: Ansible, AWS Systems Manager, a script's JSON. */
export const jsonString: Wrapper = {
  name: 'json-string',
  examples: [
    ['{"rc": 1, "stderr": "no", "stdout": "one\\n[ERROR   ] \\"two\\""}', 'no\none\n[ERROR   ] "two"'],
    ['fatal: [n1]: FAILED! => {"stdout": "local:\\n----------"}', 'fatal: [n1]: FAILED!\nlocal:\n----------'],
    [
      '    "stdout": "one\\n[ERROR   ] two",\n    "stdout_lines": [\n        "one",\n        "[ERROR   ] two"',
      'one\n[ERROR   ] two\n    "stdout_lines": [\n\n',
    ],
    ['    "run.stdout_lines": [\n        "one",\n        "\\"two\\""', '    "run.stdout_lines": [\none\n"two"'],
    ['"one\\n[ERROR   ] two"', 'one\n[ERROR   ] two'],
    ['    "stdout": "one\\ntwo",', '    "stdout": "one\\ntwo",'],
  ],
  start: new RegExp(`^(?:\\{"|[a-z]{2,12}: \\[| {0,8}"${OUTPUT_KEY}|${ITEM.source.slice(1)})`),
  peel(line, state, _signatures, syntax) {
    const object = OBJECT.exec(line.text);
    if (object) return peelObject(line, object[0].length, syntax);
    const member = MEMBER.exec(line.text);
    if (member) return peelMember(line, member, state, syntax);
    const item = ITEM.exec(line.text);
    return item ? peelItem(line, item[0].length - 1, state, syntax) : undefined;
  },
};
