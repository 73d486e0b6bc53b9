import { type Diagnostic, DiagnosticSeverity, MessageType, Range, uinteger } from 'vscode-languageserver';
import { readSettingsOver } from '../analysis/read-settings';
import { addTo } from '../core/state/lists';
import { type FileMistake, isAmongLogs, loadConfiguration, projectFolderIn } from '../host/configuration';
import { DEFAULT_SETTINGS, type Settings } from '../problems/settings';
import type { Notifier } from './notifier';
import { uriOf } from './uris';

const MOST_MISTAKES = 3;

/** The client's settings over the workspace's project folders. Mistakes in them are reported, and the rest applies. */
export class Configuration {
  private folders: readonly string[] = [];
  private mistakes: readonly FileMistake[] = [];
  private flagged: readonly string[] = [];
  private shownMistakes = '';
  settings: Settings = DEFAULT_SETTINGS;

  constructor(
    private readonly notifier: Notifier,
    /** The `infralog` section of the client's settings. */
    private section: unknown,
    /** Whether the workspace's own files may change what is reported. */
    public isTrusted: boolean,
  ) {}

  /** Reads the folders again, with a new section or the last one, and says whether that changed anything. */
  update(workspaceFolders: readonly string[], section: unknown = this.section): boolean {
    this.section = section;
    this.folders = this.isTrusted ? workspaceFolders.flatMap((folder) => projectFolderIn(folder) ?? []) : [];
    const project = loadConfiguration({ rules: this.folders });
    const { settings, mistakes } = readSettingsOver(project.settings, section);
    this.mistakes = project.mistakes;
    const texts = mistakes.map(({ path, message }) => `The setting ${placeOf(path)} is ignored: ${message}`);
    if (texts.join() !== this.shownMistakes)
      for (const text of texts.slice(0, MOST_MISTAKES)) this.notifier.show(text, MessageType.Warning);
    this.shownMistakes = texts.join();
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return false;
    this.settings = settings;
    return true;
  }

  /** For a bundle, which never takes rules from a folder inside itself. */
  settingsFor(paths: readonly string[]): Settings {
    const ignored = this.folders.filter((folder) => isAmongLogs(folder, paths));
    if (ignored.length === 0) return this.settings;
    this.notifier.show(`${ignored.join(', ')} lies among the logs, so it is not used for them.`);
    const project = loadConfiguration({ rules: this.folders.filter((folder) => !ignored.includes(folder)) });
    return readSettingsOver(project.settings, this.section).settings;
  }

  /** Publishes the mistakes in the files, which LSP does not allow before `initialize` is answered. */
  flagMistakes(): void {
    const byPath = new Map<string, Diagnostic[]>();
    for (const mistake of this.mistakes) addTo(byPath, mistake.path, diagnosticOf(mistake));
    for (const path of new Set([...this.flagged, ...byPath.keys()]))
      this.notifier.list(uriOf(path), byPath.get(path) ?? []);
    this.flagged = [...byPath.keys()];
  }
}

function diagnosticOf({ place, message }: FileMistake): Diagnostic {
  const { line, column } = place ?? { line: 0, column: 0 };
  // LSP takes a character past the end of a line for its end.
  const range = Range.create(line, column, line, uinteger.MAX_VALUE);
  return { range, severity: DiagnosticSeverity.Error, source: 'Infralog', message };
}

/** `infralog.patterns[2].severity` */
function placeOf(path: readonly (string | number)[]): string {
  return `infralog${path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('')}`;
}
