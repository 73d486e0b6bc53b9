import {
  CodeLensRefreshRequest,
  type Connection,
  type Diagnostic,
  MessageType,
  ShowMessageNotification,
} from 'vscode-languageserver';
import type { Log } from '../analysis/log';
import { printable } from '../core/text/phrases';
import { bundleFirstCauseRow, diagnostics, firstCauseRow } from '../features/editor/diagnostics';
import { statusOf } from '../features/editor/status';
import type { Bundle } from '../features/incident/bundle';
import { isListed, type Judgement } from '../features/incident/judgement';
import type { ReadProgress } from '../protocol/editor';
import { plainText } from '../protocol/plain-text';
import { AnalysedNotification, ConfiguredNotification, ReadProgressNotification } from '../protocol/requests';
import { type ClientTraits, withoutRelated } from './capabilities';
import type { Judge } from './judge';
import { evidenceUriOf, nameOf } from './uris';

const PROGRESS_EVERY_MS = 100;

/** The server's diagnostics, messages and other notifications. */
export class Notifier {
  private readonly shownNotes = new Map<string | null, Set<string>>();
  /** The logs that have rows of their own, each with the evidence that it is the open file of. */
  private readonly shown = new Map<string, string | undefined>();
  private progressedAt = 0;

  constructor(
    private readonly connection: Connection,
    private readonly client: ClientTraits,
    private readonly judge: Judge,
  ) {}

  analysed(uri: string, log: Log, version?: number): void {
    const { analysis } = log;
    const judgement = this.judge.of(uri, log);
    const [before, member] = [this.shown.get(uri), this.judge.comparedAs(uri, log)];
    const evidence = member && evidenceUriOf(member.path);
    this.shown.set(uri, evidence);
    this.publish(uri, judgement, version);
    const changed = before === evidence ? undefined : (before ?? evidence);
    if (changed) this.bundled(changed);
    if (this.client.isOwn)
      this.send(() => this.connection.sendNotification(AnalysedNotification, statusOf(analysis, judgement)));
    if (analysis.recognised) for (const note of analysis.notes) this.showOnce(uri, note);
  }

  closed(uri: string): void {
    const evidence = this.shown.get(uri);
    this.shownNotes.delete(uri);
    this.shown.delete(uri);
    this.bundled(uri);
    if (evidence) this.bundled(evidence);
  }

  bundleReplaced(before: Bundle | undefined, bundle: Bundle | undefined): void {
    if (before) this.list(before.uri, []);
    if (bundle) this.list(bundle.uri, bundleFirstCauseRow(bundle));
    const flagged = [before, bundle].flatMap((each) =>
      each ? [...each.incident.causes, ...each.exposures].filter(isListed).map(({ path }) => each.uriOf(path)) : [],
    );
    for (const uri of new Set(flagged)) this.bundled(uri);
  }

  /** The verdict has changed though no text has, so the client would not ask again for the lens that shows it. */
  rejudged(): void {
    if (this.client.isOwn && this.client.refreshesLenses)
      this.send(() => this.connection.sendRequest(CodeLensRefreshRequest.type));
  }

  /** A bundle is read again only when the client asks, which shows the progress. */
  configured(): void {
    if (this.client.isOwn) this.send(() => this.connection.sendNotification(ConfiguredNotification));
  }

  /** What the open bundle says of a log that is not shown, unless its open file says it already. */
  private bundled(uri: string): void {
    if (this.shown.has(uri)) return;
    this.publish(uri, [...this.shown.values()].includes(uri) ? undefined : this.judge.inBundle(uri));
  }

  progressed(progress: ReadProgress): void {
    if (!this.client.isOwn || performance.now() - this.progressedAt < PROGRESS_EVERY_MS) return;
    this.progressedAt = performance.now();
    this.send(() => this.connection.sendNotification(ReadProgressNotification, progress));
  }

  /** Once while the log is open, however the figures in the note grow. Without a uri, it is about the workspace. */
  showOnce(uri: string | null, note: string): void {
    const shownNotes = this.shownNotes.get(uri) ?? new Set();
    const withoutFigures = note.replace(/\d[\d,.]*/g, '');
    if (!shownNotes.has(withoutFigures)) this.show(uri === null ? note : `${nameOf(uri)}: ${note}`);
    this.shownNotes.set(uri, shownNotes.add(withoutFigures));
  }

  show(message: string, type: MessageType = MessageType.Info): void {
    const shown = { type, message: plainText(printable(message)) };
    this.send(() => this.connection.sendNotification(ShowMessageNotification.type, shown));
  }

  /** A fault of ours, for the client's output channel. */
  failed(error: unknown): void {
    this.send(async () =>
      this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error)),
    );
  }

  private publish(uri: string, judgement: Judgement | undefined, version?: number): void {
    const list = judgement ? [...(this.client.isOwn ? firstCauseRow(judgement) : []), ...diagnostics(judgement)] : [];
    this.list(uri, list, version);
  }

  list(uri: string, all: Diagnostic[], version?: number): void {
    const shown = this.client.showsRelated ? all : all.map((diagnostic) => withoutRelated(diagnostic, uri));
    this.send(() => this.connection.sendDiagnostics({ uri, version, diagnostics: shown }));
  }

  /** Sending fails only once the client has gone. */
  private send(message: () => Promise<void>): void {
    new Promise<void>((resolve) => resolve(message())).catch(() => undefined);
  }
}
