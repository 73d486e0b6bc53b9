import { detachOrNull } from '../../../core/text/detach';
import { findJids } from '../jid';
import type { Job } from '../job';

/** What the command line said of the job before its returns. */
export type Command = Pick<Job, 'jid' | 'function'>;

export const NO_COMMAND: Command = Object.freeze({ jid: null, function: null });

const SALT_COMMAND = /(?:^|[\s/])salt(?<tool>-call|-run|-ssh)? (?<arguments>.*)/;

export function commandIn(typed: string): Command | undefined {
  const { tool, arguments: rest } = SALT_COMMAND.exec(typed)?.groups ?? {};
  if (rest === undefined) return undefined;
  const words = rest.split(/\s+/, 40).filter((word) => !word.startsWith('-'));
  const name = words
    .slice(tool === undefined || tool === '-ssh' ? 1 : 0)
    .find((word) => /^[a-z_]+\.[a-z_]+$/.test(word));
  if (name === 'jobs.lookup_jid') return { jid: detachOrNull(findJids(rest)[0]?.jid), function: null };
  return { jid: null, function: detachOrNull(name) };
}
