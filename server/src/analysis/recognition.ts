import type { LogRecord } from '../core/records/record';
import { HELM_RELEASE, KUBE_TOOL_ERROR } from '../domains/kubernetes/kubectl';
import { SALT_LOGGER } from '../domains/salt/signatures';
import { mentionsInfrastructure } from '../domains/vocabulary';

const READ_CHARACTERS = 2000;
const ALWAYS_OURS = new Set(['klog', 'klog-json', 'salt-json']);
// A job's announcement, an event, a protobuf dump, a pod's status in YAML, a command in a prompt of any shape
const TELLING_TEXT =
  /\b(?:jid:?|job ID:) ?20\d{18}|^salt\/\w+\/|^00000000 {1,2}6b 38 73 00|[Rr]eason"?: +"?(?:(?:CrashLoop|ImagePull)BackOff|OOMKilled)|[Bb]ack-off \S{0,12} ?(?:restarting failed|pulling image)|Failed to pull image "|\b(?:kubectl(?: -\S{1,80}){0,4} (?:logs|get|describe|apply)|salt(?:-call)? .{0,80}\bstate\.[a-z]+) /;

/**
 * Whether a log is one of ours. Formats that any program may write count only in a log that speaks of Kubernetes or
 * Salt, so that an unrelated log is left alone.
 */
export class Recognition {
  isOurs = false;
  private hasRecords = false;
  private hasVocabulary = false;

  add(record: LogRecord): void {
    if (this.isOurs) return;
    const { format, source } = record;
    const text = record.lines[0]?.text.slice(0, READ_CHARACTERS) ?? '';
    this.hasRecords ||= format !== 'text' || source !== '';
    this.hasVocabulary ||= mentionsInfrastructure(text) || mentionsInfrastructure(source);
    this.isOurs = (this.hasRecords && this.hasVocabulary) || isProof(record, text);
  }
}

function isProof({ format, logger }: LogRecord, text: string): boolean {
  if (ALWAYS_OURS.has(format) || (format === 'salt' && SALT_LOGGER.test(logger ?? ''))) return true;
  return TELLING_TEXT.test(text) || HELM_RELEASE.test(text) || (format === 'tool' && KUBE_TOOL_ERROR.test(text));
}
