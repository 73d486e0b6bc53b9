import path from 'node:path';
import { URI } from 'vscode-uri';
import { plural } from '../core/text/phrases';
import { type Bundle, bundleOf, bundleStatus } from '../features/incident/bundle';
import { evidenceText } from '../features/incident/evidence-text';
import { checkPaths } from '../host/check';
import { CopyRefused, describeAccount, describeLeftOut, redactPath } from '../host/copy/redact-path';
import type { LogReading } from '../host/threads/task';
import { UnreadableFile } from '../host/unreadable-file';
import type { BundleRequests } from '../protocol/requests';
import { BUNDLE_SCHEME } from '../protocol/schemes';
import { abortedBy, failed, type Handlers, paceFor } from './handlers';
import type { Session } from './session';
import { evidenceUriOf, nameOf, pathOf } from './uris';

/** The private requests behind "Analyse folder or archive…" and "Save redacted bundle…". */
export function bundleRequests(session: Session): Handlers<BundleRequests> {
  const { store, judge, notifier } = session;
  const onProgress = (bytesRead: number, bytesInAll: number | null): void =>
    notifier.progressed({ bytesRead, bytesInAll });
  const fileOf = (uri: string): string => URI.parse(uri).fsPath;

  return {
    async openBundle({ uris, baseline }, token) {
      const [paths, good] = [pathsOf(uris), baseline && pathsOf(baseline)];
      const signal = abortedBy(token, session.startReading());
      const readings: LogReading[] = [];
      const check = await checkPaths(paths, {
        baseline: good,
        settings: session.configuration.settingsFor([...paths, ...(good ?? [])]),
        keep: 'lines',
        profiles: true,
        signal,
        onProgress,
        onReading(read) {
          if (read.kind === 'log') readings.push(read);
        },
      }).finally(() => signal.throwIfAborted());
      const bundle = bundleOf({ ...check, readings }, { ...namesOf(paths), uriOf: evidenceUriOf });
      session.showBundle(bundle);
      return bundleStatus(bundle);
    },
    closeBundle() {
      session.stopReading();
      session.showBundle(undefined);
    },
    async evidence({ uri }, token) {
      const log = await store.get(uri, token);
      if (!log) throw failed(`${nameOf(uri)} is not a file.`);
      return evidenceText(log, judge.of(uri, log), paceFor(token));
    },
    async redactBundle({ uri, output, aliases }, token) {
      const account = await redactPath(fileOf(uri), {
        output: fileOf(output),
        aliases: aliases && { words: aliases.words, map: aliases.map && fileOf(aliases.map) },
        signal: abortedBy(token, new AbortController()),
        onProgress,
      }).catch((error: unknown) => {
        throw error instanceof CopyRefused || error instanceof UnreadableFile ? failed(error.message) : error;
      });
      return {
        account: describeAccount(account, path.basename(fileOf(output))).join(' '),
        leftOut: account.leftOut.map(describeLeftOut),
      };
    },
  };
}

function pathsOf(uris: readonly string[]): string[] {
  return uris
    .flatMap((uri) => pathOf(uri) ?? [])
    .map((given) => path.resolve(given))
    .sort();
}

/** Logs are named from inside the one folder or archive, or from the folder that the first of several lies in. */
function namesOf([first = '', ...others]: readonly string[]): Pick<Bundle, 'title' | 'uri' | 'shorten'> {
  const [parent, name] = [path.dirname(first), path.basename(first)];
  const roots = [...(others.length > 0 ? [] : [first]), parent].filter((root) => root !== path.dirname(root));
  // A member follows its archive after a slash on every system.
  const prefixes = roots.flatMap((root) => [...new Set([root + path.sep, `${root}/`])]);
  return {
    title: others.length > 0 ? `${name} and ${plural(others.length, 'other')}` : name,
    uri: URI.file(first).with({ scheme: BUNDLE_SCHEME }).toString(),
    shorten: (text) => prefixes.reduce((short, prefix) => short.replaceAll(prefix, ''), text),
  };
}
