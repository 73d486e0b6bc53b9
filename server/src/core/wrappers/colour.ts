import type { Wrapper } from './wrapper';

// Colours, cursor moves and window titles
const REAL = /\x1b(?:\[[\d;?]{0,30}[A-Za-z]|\][^\x07\x1b]{0,300}\x07|\(B)?/g;
// The escape byte as pastes spell, mangle or drop it: \x1b[0m  \033[0m  ^[[0m  ←[0m  [0;31m
const MANGLED =
  /(?:\\x1[bB]|\\0?33|\\u001[bB]|\\e|#033|\^\[|ESC|<0x1b>|[←␛\ufffd?])\[[\d;]{0,20}[mK]|\[(?:0|00|1|[01]?;?[39]\d|0;0|0[01];3\d|[01];[01];3\d|3\d;1)m/g;

export const colour: Wrapper = {
  name: 'colour',
  examples: [
    ['\x1b[0;31m  Result: False\x1b[0;0m', '  Result: False'],
    ['a \x1b[01;31m\x1b[Kmatch\x1b[m\x1b[K', 'a match'],
    ['\\x1b[0;31mtext\\x1b[0;0m', 'text'],
    ['^[[32mtext^[[0m', 'text'],
    ['\ufffd[0;31mtext\ufffd[0;0m', 'text'],
    ['[0;31mtext[0;0m', 'text'],
  ],
  peel(line) {
    if (!line.text.includes('\x1b') && !/\[[\d;]{0,20}[mK]/.test(line.text)) return undefined;
    const codes = line.text.includes('\x1b') ? REAL : MANGLED;
    return line.text.search(codes) < 0 ? undefined : { text: line.replace(codes, () => '') };
  },
};
