import type { Log } from '../../analysis/log';
import { Commands } from '../../protocol/commands';
import type { Judgement } from '../incident/judgement';
import type { LogJobs } from '../jobs/salt-logs';
import { commandLink, escapeMarkdown } from '../markdown';
import { startOf } from '../ranges';

export interface HoverContext {
  readonly log: Log;
  readonly judgement: Judgement;
  readonly uri: string;
  /** Only our own client has the commands. */
  readonly commandLinks: boolean;
  /** This log first, then the others that are open or indexed. */
  readonly saltLogs: () => readonly LogJobs[];
  /** How many the index has yet to read. */
  readonly unreadLogs: number;
}

/** Paragraphs of Markdown; those that do not apply are left out later. */
export type Paragraphs = readonly (string | null | undefined)[];

/** A link to a line, or just its title for another client. */
export function lineLink(context: HoverContext, title: string, line: number, uri: string = context.uri): string {
  return context.commandLinks ? commandLink(title, Commands.reveal, uri, startOf(line)) : escapeMarkdown(title);
}
