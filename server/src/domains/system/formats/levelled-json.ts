import type { Format } from '../../../core/records/format';
import { JsonRecord } from '../../../core/records/json-record';
import { levelNamed } from '../../../core/records/record';
import { jsonMembers, valueText } from '../../../core/text/json-members';

/** zap, logrus and slog as JSON: etcd, its client inside the API server, most operators. */
export const levelledJson: Format = {
  name: 'json',
  family: 'output',
  examples: [
    ['{"level":"warn","ts":"2026-12-25T03:59:46.247286Z","logger":"etcd-client","msg":"retrying"}', 'warning'],
    ['{"level":"FINE","message":"all well"}', 'debug'],
    ['{"severity":"ERROR","message":"no quorum"}', 'error'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (!text.startsWith('{')) return undefined;
    const members = jsonMembers(text);
    const level = valueText(text, members.get('level') ?? members.get('severity') ?? members.get('log.level'));
    const message = members.get('msg') ?? members.get('message');
    return level && message ? new JsonRecord(levelledJson, payload, levelNamed(level), members, message) : undefined;
  },
};
