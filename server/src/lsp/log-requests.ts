import type { Log } from '../analysis/log';
import { bodyChoices } from '../features/bodies/actions';
import { decodableAt, decodableOfSelection, documentOf } from '../features/bodies/documents';
import { compareWithPrevious } from '../features/bodies/versions';
import { folds } from '../features/editor/folding';
import { marks, step } from '../features/editor/marks';
import { ruleDraft } from '../features/editor/quick-fixes';
import { statusOf } from '../features/editor/status';
import { type Bundle, bundleSummary } from '../features/incident/bundle';
import { summarise } from '../features/incident/summary';
import { findJobs } from '../features/jobs/navigation';
import { redactedCopy } from '../features/redaction/redact';
import { bundleChildren, treeChildren } from '../features/tree/tree';
import type { LogStatus } from '../protocol/editor';
import type { LogRequests } from '../protocol/requests';
import { type Handlers, paceFor } from './handlers';
import type { Session } from './session';
import { nameOf } from './uris';

/** The private requests behind our client's commands, decorations and tree. */
export function logRequests(session: Session): Handlers<LogRequests> {
  const { store, client, judge } = session;
  const statusIn = (uri: string, log: Log | undefined): LogStatus | null =>
    log ? statusOf(log.analysis, judge.of(uri, log)) : null;
  const ofBundle = <R>(feature: (bundle: Bundle) => R): R | null => (judge.bundle ? feature(judge.bundle) : null);

  return {
    status: async ({ uri }, token) => statusIn(uri, await store.request(uri, token)),
    openFile: async ({ uri }, token) => statusIn(uri, await store.openFile(uri, token)),
    closeFile: ({ uri }) => store.closeFile(uri),
    marks: ({ uri, visible }, token) =>
      session.answer(uri, token, ({ analysis }, judgement) => marks(analysis, judgement, visible)),
    bodyFolds: ({ uri }, token) =>
      session.answer(uri, token, (log) =>
        folds(log, client.foldLimit).kept.flatMap(({ kind, line }) => (kind === 'body' ? [line] : [])),
      ),
    step: (params, token) =>
      session.answer(params.uri, token, ({ analysis }, judgement) => step(analysis, judgement, params)),
    tree({ uri, path }, token) {
      if (uri === undefined) return ofBundle((bundle) => bundleChildren(bundle, path));
      return session.answer(uri, token, (log, judgement) => treeChildren(log, judgement, path));
    },
    summary({ uri }, token) {
      if (uri === undefined) return ofBundle(bundleSummary);
      return session.answer(uri, token, ({ analysis }, { path, incident, isBundle }) =>
        isBundle
          ? ofBundle(bundleSummary)
          : summarise({ title: nameOf(uri), logs: [{ path, digest: analysis }], incident }),
      );
    },
    findJobs: async ({ uri, query, complete }, token) =>
      findJobs(complete ? await session.allSaltLogs(uri, 'now', token) : session.saltLogs(uri), query),

    // These also work on a log in which nothing was recognised, which is where a team needs rules most.
    async ruleDraft({ uri, line }, token) {
      const log = await store.get(uri, token);
      return log ? ruleDraft(log, line, paceFor(token)) : null;
    },
    async decodeBody({ uri, line, character = 0, notation }, token) {
      const log = await store.get(uri, token);
      const decodable = log && decodableAt(log, { line, character });
      return decodable ? documentOf(decodable, notation) : null;
    },
    decodeSelection({ text, notation }) {
      const decodable = decodableOfSelection(text);
      return decodable ? documentOf(decodable, notation) : null;
    },
    async listBodies({ uri, line, comparable }, token) {
      const log = await store.get(uri, token);
      return log ? bodyChoices(log, line, comparable) : { choices: [], total: 0 };
    },
    async compareBody({ uri, line }, token) {
      const log = await store.get(uri, token);
      return (log && compareWithPrevious(log, line)) ?? null;
    },
    async redact({ uri }, token) {
      const log = await store.get(uri, token);
      return log ? redactedCopy(log, paceFor(token)) : { refusal: 'This document is not open as a log.' };
    },
  };
}
