import type { CancellationToken } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Log } from '../analysis/log';
import { newRecordsView } from '../features/baseline/new-records';
import { mistakeIn, suggestionsFor } from '../features/filter/suggestions';
import { reportOf } from '../features/report/report';
import { bundleSource, logSource } from '../features/report/source';
import { bundleTimeline } from '../features/timeline/bundle';
import { withChanges } from '../features/timeline/lanes';
import { timelineOf } from '../features/timeline/timeline';
import { fingerprintOf, hasFingerprint } from '../features/views/collect';
import { focusView } from '../features/views/focus';
import { focusChoices } from '../features/views/focus-choices';
import { mergedView, type NamedLog } from '../features/views/merged';
import { quietView } from '../features/views/quiet';
import { unwrappedView } from '../features/views/unwrapped';
import type { ViewRequests } from '../protocol/requests';
import { failed, type Handlers, paceFor } from './handlers';
import type { Session } from './session';
import { nameOf } from './uris';

/** The private requests behind derived views, the report and its timeline. */
export function viewRequests({ store, judge }: Session): Handlers<ViewRequests> {
  async function logAt(uri: string, token: CancellationToken): Promise<Log> {
    const log = await store.get(uri, token);
    if (!log) throw failed(`${nameOf(uri)} is no longer open.`);
    return log;
  }

  async function namedLog(uri: string, token: CancellationToken): Promise<NamedLog> {
    const { path = URI.parse(uri).path, origin, shiftMs } = judge.memberAt(uri) ?? {};
    return { path, log: await logAt(uri, token), program: origin?.program, shiftMs };
  }

  return {
    async view(recipe, token) {
      const pace = paceFor(token);
      switch (recipe.kind) {
        case 'unwrapped':
          return unwrappedView(await logAt(recipe.uri, token), pace);
        case 'quiet':
          return quietView(await logAt(recipe.uri, token), pace);
        case 'focus':
          return focusView(await logAt(recipe.uri, token), recipe, pace, URI.parse(recipe.uri).path);
        case 'new': {
          const comparison = judge.bundle?.incident.comparison;
          if (!comparison) throw failed('The comparison is no longer open.');
          return newRecordsView(await Promise.all(recipe.uris.map((uri) => namedLog(uri, token))), comparison, pace);
        }
        case 'merged': {
          // Short names are made from the steps of a uri's path, which has forward slashes on every system.
          const named = recipe.uris.map(async (uri) => ({
            ...(await namedLog(uri, token)),
            path: URI.parse(uri).path,
          }));
          return mergedView(await Promise.all(named), pace, recipe.range);
        }
      }
    },
    async focusChoices({ uri, line }, token) {
      const log = await logAt(uri, token);
      return focusChoices(log, judge.of(uri, log), line);
    },
    queryMistake: ({ query }) => mistakeIn(query),
    suggestions: async ({ uri, query }, token) => suggestionsFor(await logAt(uri, token), query, paceFor(token)),
    fingerprint: async ({ uri }, token) => fingerprintOf(await logAt(uri, token)),
    hasFingerprint: async ({ uri, fingerprint }, token) => hasFingerprint(await logAt(uri, token), fingerprint),
    async report({ uri }, token) {
      if (uri !== undefined) {
        const log = await logAt(uri, token);
        const judgement = judge.of(uri, log);
        if (!judgement.isBundle) return reportOf(logSource(log, judgement, nameOf(uri)));
      }
      return judge.bundle ? reportOf(bundleSource(judge.bundle, true)) : null;
    },
    async timeline({ uri, ...query }, token) {
      const { bundle } = judge;
      if (uri === undefined)
        return bundle ? withChanges(bundleTimeline(bundle, query), bundleSource(bundle, true)) : null;
      const log = await logAt(uri, token);
      const judgement = judge.of(uri, log);
      const timeline = await timelineOf(log, judgement, query, paceFor(token));
      // A bundle's changes are on the bundle's axis.
      return judgement.isBundle ? timeline : withChanges(timeline, logSource(log, judgement, nameOf(uri)));
    },
  };
}
