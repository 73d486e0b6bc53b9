import type { LogRecord } from '../../core/records/record';
import type { Maybe } from '../../problems/rule';
import type { Operation, Subject } from '../../problems/subject';
import { operation, processOf, subjectOf } from '../../problems/subject';

declare module '../../problems/subject' {
  interface SubjectKinds {
    minion: true;
    job: true;
    state: true;
    sls: true;
  }
}

/** By the name that the master knows it by. */
export function minionSubject(name: Maybe<string>): Subject {
  return subjectOf('minion', name);
}

/** What a minion's own log says that it fails at while it cannot sign in. */
export function signingIn(record: LogRecord): Operation {
  return operation('sign in', processOf(record));
}

/** What any failure that Salt's command line printed blocks. Its closing line only repeats that there was one. */
export const EXITING_WELL: Operation = operation('exit well', subjectOf('job', null));
