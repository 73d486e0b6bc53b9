import { describe, expect, it } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { bodyInlayHints, fieldRanges } from '../../../server/src/features/bodies/fields';
import { bodyHover } from '../../../server/src/features/hover/body';
import { cutAt, envelope, field, HEADER, hexdump, jsonBody, oldBody, sample } from '../../bodies/samples';

const DUMP = `${HEADER} Response Body:
00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|
00000010  1a 0a 0d 0a 03 77 65 62  12 00 1a 04 73 68 6f 70  |.....web....shop|
00000020  1a 09 0a 07 52 75 6e 6e  69 6e 67 1a 00 22 00     |....Running..".|
`;

/** The position of the first occurrence of some text. */
function at(text, wanted) {
  const before = text.slice(0, text.indexOf(wanted)).split('\n');
  return { line: before.length - 1, character: before.at(-1).length };
}
const hoverOn = (text, wanted, commandLinks = false) =>
  bodyHover(logOf(text), at(text, wanted), { uri: 'file:///a.log', commandLinks })?.contents.value;

describe('hovering a body', () => {
  it.each(['52 75', 'Running'])('names the object, the field and its value on %j', (byte) => {
    expect(hoverOn(DUMP, byte)).toBe('**Pod shop/web** · response · protobuf · 47 bytes\n\n`status.phase` = `Running`');
  });

  it('does so behind a journal prefix and inside a JSON record', () => {
    const journal = DUMP.replace(/^(?=.)/gm, 'Mar  5 08:14:06 n1 kubelet[87]: ');
    expect(hoverOn(journal, '77 65')).toContain('`metadata.name` = `web`');
    expect(hoverOn(jsonBody(DUMP.slice(DUMP.indexOf('\n') + 1)), 'Running')).toContain('`status.phase` = `Running`');
  });

  it('names an empty field that JSON leaves out', () => {
    expect(hoverOn(DUMP, '12 00')).toContain('`metadata.generateName` = `""` (not set)');
  });

  it('says that the body is truncated', () => {
    expect(hoverOn(oldBody(cutAt(1024, hexdump(sample('pod-crashloop.pb')))), 'crasher')).toContain(
      '208 of 3,357 bytes are here',
    );
  });

  it('gives the message of a Status in JSON', () => {
    const hover = hoverOn(oldBody(sample('status-403.json').toString()), '403}');
    expect(hover).toMatch(/^\*\*Status 403 Forbidden\*\*.*\n\nsecrets is forbidden.*\n\n`code` = `403`$/);
  });

  it('keeps markup in a name or a value as text', () => {
    const text = oldBody(hexdump(envelope('v1', 'Pod', field(1, field(1, '[x](command:a)')))));
    expect(hoverOn(text, '5b 78')).toMatch(
      /^\*\*Pod \\\[x\\\]\\\(command\\:a\\\)\*\*[^`]*`metadata.name` = `\[x\]\(command:a\)`$/,
    );
  });

  it('links to the commands only for our own client', () => {
    expect(hoverOn(DUMP, 'Running', true)).toContain('[Decode hexdump](command:infralog.decodeHexdump?');
  });

  it('has nothing to say on the header', () => {
    expect(hoverOn(DUMP, 'request.go')).toBeUndefined();
  });
});

describe('the fields of a hexdump', () => {
  it('are found with their tag and length, in both columns', () => {
    const lines = DUMP.split('\n');
    const shown = fieldRanges(logOf(DUMP), at(DUMP, 'web')).map(({ start, end }) =>
      lines[start.line].slice(start.character, end.character),
    );
    expect(shown).toEqual(['0a 03 77 65 62', '..web']);
  });

  it('are named beside the row in which they start', () => {
    const hints = bodyInlayHints(logOf(DUMP), { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } });
    expect(hints.map(({ position, label }) => [position.line, position.character, label])).toEqual([
      [1, 78, 'apiVersion, kind'],
      [2, 78, 'metadata.name, namespace'],
      [3, 77, 'status.phase'],
    ]);
  });
});
