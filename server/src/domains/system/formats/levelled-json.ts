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
    ['{"L":"ERROR","T":"2026-12-25T03:59:46.247Z","M":"zap in development"}', 'error'],
    ['{"ts":1739279140.5,"logger":"setup","msg":"starting","level":"info"}', 'info'],
    ['{"severity":"ERROR","message":"no quorum"}', 'error'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (!text.startsWith('{')) return undefined;
    const members = jsonMembers(text);
    const level = valueText(
      text,
      members.get('level') ?? members.get('severity') ?? members.get('log.level') ?? members.get('L'),
    );
    const message = members.get('msg') ?? members.get('message') ?? members.get('M');
    return level && message ? new JsonRecord(levelledJson, payload, levelNamed(level), members, message) : undefined;
  },
};
