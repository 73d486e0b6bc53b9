import { MessageType } from 'vscode-languageserver';
import { readSettings } from '../analysis/read-settings';
import { DEFAULT_SETTINGS, type Settings } from '../problems/settings';
import type { Reporter } from './reporter';

const MOST_MISTAKES = 3;

/** The settings in force. Mistakes in them are reported once, and the rest applies. */
export class Configuration {
  private written = JSON.stringify(engineSettingsIn(undefined));
  settings: Settings = DEFAULT_SETTINGS;

  constructor(private readonly reporter: Reporter) {}

  /** Takes the `infralog` section of the client's settings, and says whether that changed anything. */
  update(section: unknown): boolean {
    const value = engineSettingsIn(section);
    if (JSON.stringify(value) === this.written) return false;
    this.written = JSON.stringify(value);
    const { settings, mistakes } = readSettings(value);
    this.settings = settings;
    for (const { path, message } of mistakes.slice(0, MOST_MISTAKES)) {
      this.reporter.tell(`The setting ${placeOf(path)} is ignored: ${message}`, MessageType.Warning);
    }
    return true;
  }
}

export function memberOf(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
}

/** The section also holds settings of the client alone. */
function engineSettingsIn(section: unknown): object {
  return {
    severities: memberOf(section, 'severities') ?? {},
    mutedMessages: memberOf(section, 'mutedMessages') ?? [],
    patterns: memberOf(section, 'patterns') ?? [],
  };
}

/** `infralog.patterns[2].severity` */
function placeOf(path: readonly (string | number)[]): string {
  return `infralog${path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('')}`;
}
