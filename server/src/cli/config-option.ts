import { Option } from 'commander';
import type { Settings } from '../problems/settings';

/** Its message names the file, the line and column, and the mistake. */
export class ConfigMistake extends Error {}

export function configOption(): Option {
  return new Option('--config <file>', 'change or mute codes, and add patterns of your own');
}

export async function settingsFrom(path: string | undefined): Promise<Settings | undefined> {
  return path === undefined ? undefined : (await import('./config-file')).readConfig(path);
}
