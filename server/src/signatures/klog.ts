// I1225 03:50:27.253886   13006 round_trippers.go:553] message
export const KLOG_HEADER =
  /(?<level>[IWEF])(?<stamp>\d{4} {1,3}\d\d:\d\d:\d\d\.\d{1,9}) {1,12}(?<pid>\d{1,10}) {1,3}(?<caller>[^\s:\]]{1,200}:\d{1,7})\] ?/;

// {"ts":1739279140015.711,"caller":"kubelet/kubelet.go:2407","msg":"SyncLoop ADD","v":2}
export const KLOG_JSON_START = /\{"ts": ?\d{10,13}(?:\.\d{1,12})?, ?"(?:caller|logger|msg|v)":/;

// 00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|
// Only its start: client-go cuts a dump anywhere, and web pages squeeze the spaces.
export const HEXDUMP_ROW = /0[0-9a-f]{6}0 {1,2}[0-9a-f]{2}(?: |$)/;

const isHexDigit = (code: number): boolean => (code >= 0x30 && code <= 0x39) || (code >= 0x61 && code <= 0x66);
/** The offset, two spaces, a byte and a space. */
export const WHOLE_ROW_START = 13;

/** `HEXDUMP_ROW` at a place, for a row as Go wrote it. Rows are most of a verbose log, and a pattern takes thrice as long. */
export function isWholeRowAt(text: string, at: number): boolean {
  if (text.length < at + WHOLE_ROW_START || text.charCodeAt(at + 8) !== 0x20 || text.charCodeAt(at + 9) !== 0x20)
    return false;
  for (let digit = at + 1; digit < at + 7; digit++) if (!isHexDigit(text.charCodeAt(digit))) return false;
  return (
    text.charCodeAt(at) === 0x30 &&
    text.charCodeAt(at + 7) === 0x30 &&
    isHexDigit(text.charCodeAt(at + 10)) &&
    isHexDigit(text.charCodeAt(at + 11)) &&
    text.charCodeAt(at + 12) === 0x20
  );
}

/** Whether a line ends in `key=<`. V8 inlines this, and not `endsWith`. */
export function opensBlock(text: string): boolean {
  return text.length > 1 && text[text.length - 1] === '<' && text[text.length - 2] === '=';
}
