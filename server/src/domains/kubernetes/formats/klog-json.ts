import type { Format } from '../../../core/records/format';
import { JsonRecord } from '../../../core/records/json-record';
import { jsonMembers } from '../../../core/text/json-members';

/** `--logging-format=json` has no severity. Only an error lacks `v`, and an info record can carry `err` too. */
export const klogJson: Format = {
  name: 'klog-json',
  family: 'klog',
  headed: true,
  newsLines: 6,
  emptyTitle: 'Unhandled Error',
  examples: [
    ['{"ts":1739279140015.711,"caller":"kubelet/kubelet.go:75","msg":"Registered","v":0}', 'info'],
    ['{"ts":1739279140015.711,"caller":"kubelet/kubelet.go:75","msg":"Sync failed","err":"timeout"}', 'error'],
    ['{"ts":1739279140015.711,"caller":"kubelet/kubelet.go:75","msg":"cut off before its v', 'info'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (payload.start?.signature !== 'klog-json') return undefined;
    const members = jsonMembers(text);
    // zap's own JSON may start the same way.
    if (members.has('level')) return undefined;
    const message = members.get('msg');
    const isError = !members.has('v') && (members.has('err') || text.trimEnd().endsWith('}'));
    return message && new JsonRecord(klogJson, payload, isError ? 'error' : 'info', members, message);
  },
};
