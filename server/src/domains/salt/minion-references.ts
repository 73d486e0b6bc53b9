import type { LogRecord } from '../../core/records/record';
import type { Subject } from '../../problems/subject';
import { minionSubject } from './subjects';

// Authentication accepted from web01   Got return from web01   salt/job/…/ret/web01   salt/minion/web01/start
const REFERENCE =
  /(?:\b(?:Authentication \w{1,12}|Got return) from |(?<![\w/])salt\/(?:job\/\w{1,32}\/ret|minion|beacon)\/)(?<minion>\w(?:[\w.-]{0,251}\w)?)/g;
// A journal gives `web01 salt-minion`.
const DAEMON = /^(?<minion>\S{1,253}) salt-minion$/;

/** The minions that a record names as Salt does, or comes from. A mere word is no reference. */
export function minionsOf({ source, lines }: LogRecord): Subject[] {
  const found = [DAEMON.exec(source), ...lines.flatMap(({ text }) => [...text.matchAll(REFERENCE)])];
  return found.flatMap((match) => (match ? minionSubject(match.groups?.minion) : []));
}
