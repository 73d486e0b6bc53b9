import { DESCRIBE_LINE, HELM_RELEASE, KUBE_TOOL_ERROR, TABLE_HEADER } from './kubernetes/kubectl';
import { KLOG_HEADER, KLOG_JSON_START } from './kubernetes/signatures';
import { HIGHSTATE_LINE, SALT_CONSOLE_HEADER, SALT_HEADER } from './salt/signatures';
import { mentionsInfrastructure } from './vocabulary';

const COLOUR_CODE = /\x1b\[[\d;]{0,20}m/g;

const CERTAIN = [
  KLOG_HEADER,
  KLOG_JSON_START,
  HIGHSTATE_LINE,
  TABLE_HEADER,
  DESCRIBE_LINE,
  KUBE_TOOL_ERROR,
  HELM_RELEASE,
  // The rest are Salt's jobs in terminal output, JSON and events, and the first row of a protobuf dump.
  /(?:jid:?|job ID:|salt\/job\/) ?20\d{18}|_\|-\w{1,60}": ?\{|"logger": ?"salt\.|00000000 {1,2}6b 38 73 00/,
];

const SHARED_WITH_OTHER_PROGRAMS = [
  SALT_HEADER,
  SALT_CONSOLE_HEADER,
  / level=\w{4,7} msg=|"level": ?"\w{4,7}"|\w\[\d{1,10}\]: /,
];

/** Whether a text holds a log of ours, anywhere in it and behind any wrapper. */
export function looksLikeLog(text: string): boolean {
  const plain = text.replace(COLOUR_CODE, '').replaceAll('\u00a0', ' ').replaceAll('\\"', '"');
  if (CERTAIN.some((signature) => signature.test(plain))) return true;
  return plain
    .split('\n')
    .some(
      (line) => SHARED_WITH_OTHER_PROGRAMS.some((signature) => signature.test(line)) && mentionsInfrastructure(line),
    );
}
