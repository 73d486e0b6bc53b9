// I1225 03:50:27.253886   13006 round_trippers.go:553] message
export const KLOG_HEADER =
  /(?<level>[IWEF])(?<stamp>\d{4} {1,3}\d\d:\d\d:\d\d\.\d{1,9}) {1,12}(?<pid>\d{1,10}) {1,3}(?<caller>[^\s:\]]{1,200}:\d{1,7})\] ?/;

// {"ts":1739279140015.711,"caller":"kubelet/kubelet.go:2407","msg":"SyncLoop ADD","v":2}
export const KLOG_JSON_START = /\{"ts": ?\d{10,13}(?:\.\d{1,12})?, ?"(?:caller|logger|msg|v)":/;

// 00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|
// Only its start: client-go cuts a dump anywhere, and web pages squeeze the spaces.
export const HEXDUMP_ROW = /0[0-9a-f]{6}0 {1,2}[0-9a-f]{2}(?: |$)/;

/** Whether a line ends in `key=<`. V8 inlines this, and not `endsWith`. */
export function opensBlock(text: string): boolean {
  return text.length > 1 && text[text.length - 1] === '<' && text[text.length - 2] === '=';
}
