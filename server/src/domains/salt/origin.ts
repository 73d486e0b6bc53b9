import type { Origin } from '../domain';

// /var/log/salt/minion.2.gz      C:\ProgramData\Salt Project\Salt\var\log\salt\minion      salt/master-20240305
const DAEMON_LOG = /(?<=(?:^|[/\\])salt[/\\])(?<daemon>master|minion|syndic|proxy|api)(?:[.-][\w.]{1,30})?$/;
const ROTATION = /^(?:[.-](?:\d{1,14}|log|gz|xz|bz2|zst))*$/;

/** Salt names a log file after its daemon. */
export function originOf(path: string): Origin | undefined {
  const match = DAEMON_LOG.exec(path);
  const daemon = match?.groups?.daemon;
  if (!match || !daemon) return undefined;
  const series = path.slice(0, match.index + daemon.length);
  return ROTATION.test(path.slice(series.length)) ? { series, program: `salt-${daemon}`, subject: null } : undefined;
}
