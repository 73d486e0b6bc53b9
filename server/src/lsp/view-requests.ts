import { type CancellationToken, type Connection, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Log } from '../analysis/log';
import { newRecordsView } from '../features/baseline/new-records';
import { mistakeIn, suggestionsFor } from '../features/filter/suggestions';
import { timelineOf } from '../features/timeline/timeline';
import { focusView } from '../features/views/focus';
import { focusChoices } from '../features/views/focus-choices';
import { hasLandmarks, landmarksOf } from '../features/views/landmarks';
import { mergedView, type NamedLog } from '../features/views/merged';
import { quietView } from '../features/views/quiet';
import { unwrappedView } from '../features/views/unwrapped';
import { HasLandmarksRequest, LandmarksRequest } from '../protocol/landmarks';
import { TimelineRequest } from '../protocol/timeline';
import { FocusChoicesRequest, QueryMistakeRequest, SuggestionsRequest, ViewRequest } from '../protocol/views';
import { paceFor } from './pace';
import type { Session } from './session';
import { nameOf } from './uris';

/** The private requests behind derived views and the timeline. */
export function registerViewRequests(connection: Connection, { library, judge }: Session): void {
  async function logAt(uri: string, token: CancellationToken): Promise<Log> {
    const log = await library.get(uri, token);
    if (!log) throw new ResponseError(LSPErrorCodes.RequestFailed, `${nameOf(uri)} is no longer open.`);
    return log;
  }

  connection.onRequest(ViewRequest, async (recipe, token) => {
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
        if (!comparison) throw new ResponseError(LSPErrorCodes.RequestFailed, 'The comparison is no longer open.');
        const named = recipe.uris.map(async (uri): Promise<NamedLog> => {
          const { path = '', origin } = judge.memberAt(uri) ?? {};
          return { path, log: await logAt(uri, token), program: origin?.program };
        });
        return newRecordsView(await Promise.all(named), comparison, pace);
      }
      case 'merged': {
        const named = recipe.uris.map(async (uri): Promise<NamedLog> => {
          const { origin, shiftMs } = judge.memberAt(uri) ?? {};
          return { path: URI.parse(uri).path, log: await logAt(uri, token), program: origin?.program, shiftMs };
        });
        return mergedView(await Promise.all(named), pace, recipe.range);
      }
    }
  });

  connection.onRequest(FocusChoicesRequest, async ({ uri, line }, token) => {
    const log = await logAt(uri, token);
    return focusChoices(log, judge.of(uri, log), line);
  });

  connection.onRequest(QueryMistakeRequest, ({ query }) => mistakeIn(query));

  connection.onRequest(SuggestionsRequest, async ({ uri, query }, token) =>
    suggestionsFor(await logAt(uri, token), query, paceFor(token)),
  );

  connection.onRequest(LandmarksRequest, async ({ uri }, token) => landmarksOf(await logAt(uri, token)));

  connection.onRequest(HasLandmarksRequest, async ({ uri, landmarks }, token) =>
    hasLandmarks(await logAt(uri, token), landmarks),
  );

  connection.onRequest(TimelineRequest, async (query, token) => {
    const log = await logAt(query.uri, token);
    return timelineOf(log, judge.of(query.uri, log), query, paceFor(token));
  });
}
