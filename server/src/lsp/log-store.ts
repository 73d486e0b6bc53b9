import type { CancellationToken, DidChangeTextDocumentParams, TextDocumentItem } from 'vscode-languageserver';
import type { Log } from '../analysis/log';
import type { Settings } from '../problems/settings';
import { isDerived, isEvidence } from '../protocol/schemes';
import { DiskLogs } from './disk-logs';
import { unlessCancelled } from './handlers';
import type { Notifier } from './notifier';
import { OpenLog } from './open-log';

/** Every log that the server holds. A document that is open stands in for its file, unless it is evidence. */
export class LogStore {
  private readonly documents = new Map<string, OpenLog>();
  private readonly files: DiskLogs;
  /** An evidence document may hold only parts of its log, so that is read from disk, for as long as either wants it. */
  private readonly wanted = { asDocument: new Set<string>(), asFile: new Set<string>() };
  /** What the user has asked about. Any other document is left alone unless it is of Salt or Kubernetes. */
  private readonly requested = new Set<string>();

  constructor(
    private settings: Settings,
    private readonly notifier: Notifier,
  ) {
    this.files = new DiskLogs(settings, notifier);
  }

  /**
   * The current log of an open document or, for a `file:` uri that is not open, of the file on disk. Undefined where
   * there is no such log. Rejects with a `ResponseError` when cancelled, or when the file cannot be read.
   */
  get(uri: string, token?: CancellationToken): Promise<Log | undefined> {
    const document = this.documents.get(uri);
    return document ? unlessCancelled(document.current(), token) : this.files.get(uri, token);
  }

  /** The same for a log that the user asks about, which is analysed if it has records in any format. */
  async request(uri: string, token?: CancellationToken): Promise<Log | undefined> {
    this.requested.add(uri);
    const document = this.documents.get(uri);
    if (document) await unlessCancelled(document.request(), token);
    return this.get(uri, token);
  }

  /** The last analysis of each log that is shown, without waiting for any. */
  shown(): Map<string, Log | undefined> {
    const documents = [...this.documents].map(([uri, { latest }]): [string, Log | undefined] => [uri, latest]);
    return new Map([...documents, ...this.files.shown()]);
  }

  openDocument({ uri, text, version }: TextDocumentItem): void {
    if (isEvidence(uri)) {
      this.wanted.asDocument.add(uri);
      // Whoever asks for the log hears why it cannot be read.
      this.files.show(uri).catch(() => undefined);
      return;
    }
    this.files.close(uri);
    this.documents.get(uri)?.close();
    const document = new OpenLog(text, version, this.settings, this.requested.has(uri) || isDerived(uri), {
      analysed: (log, analysedVersion) => this.notifier.analysed(uri, log, analysedVersion),
      failed: (error) => this.notifier.failed(error),
    });
    this.documents.set(uri, document);
  }

  changeDocument({ textDocument, contentChanges }: DidChangeTextDocumentParams): void {
    this.documents.get(textDocument.uri)?.change(contentChanges, textDocument.version);
  }

  closeDocument(uri: string): void {
    if (this.wanted.asDocument.delete(uri) && !this.wanted.asFile.has(uri)) this.files.release(uri);
    this.documents.get(uri)?.close();
    if (this.documents.delete(uri)) this.notifier.closed(uri);
  }

  async openFile(uri: string, token?: CancellationToken): Promise<Log | undefined> {
    if (this.documents.has(uri)) return this.request(uri, token);
    this.requested.add(uri);
    this.wanted.asFile.add(uri);
    try {
      return await this.files.show(uri, token);
    } catch (error) {
      this.wanted.asFile.delete(uri);
      throw error;
    }
  }

  closeFile(uri: string): void {
    this.wanted.asFile.delete(uri);
    if (!this.wanted.asDocument.has(uri)) this.files.close(uri);
  }

  configure(settings: Settings): void {
    this.settings = settings;
    for (const document of this.documents.values()) document.configure(settings);
    this.files.configure(settings);
  }

  dispose(): void {
    for (const document of this.documents.values()) document.close();
    this.documents.clear();
    this.files.closeAll();
  }
}
