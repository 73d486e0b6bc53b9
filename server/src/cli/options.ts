// The options that several commands share.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { readTimeBound, TIMES } from '../core/records/period';
import { type Configuration, configurationFor } from '../host/configuration';
import type { ConfigOptions } from '../protocol/library';
import { PROJECT_FOLDER } from '../protocol/schemes';
import { note } from './output';

/** For an option that may be repeated. */
export const collect = (value: string, values: readonly string[] = []): string[] => [...values, value];

/** The first format is the default. */
export function formatOption(formats: readonly string[], description: string): Option {
  return new Option('--format <format>', description).choices(formats).default(formats[0]);
}

export function readLimit(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It takes a number from 1.');
}

function readTime(text: string): string {
  if (readTimeBound(text)) return text;
  throw new InvalidArgumentError(`It takes ${TIMES}.`);
}

export function addPeriodOptions(command: Command): Command {
  return command
    .option('--since <time>', `leave out the records before ${TIMES}`, readTime)
    .option('--until <time>', 'leave out the records after such a time', readTime);
}

export function addConfigOptions(command: Command): Command {
  return command
    .option('--config <file>', 'change or mute codes, and add patterns of your own')
    .option('--rules <file>', 'add a file of your own rules, or a folder of them; may be repeated', collect)
    .option('--no-project', `do not look for a ${PROJECT_FOLDER} folder`);
}

/** What the flags name, over the project's folder. `logs` are all the paths that the command will read. */
export function readConfig(flags: ConfigOptions, logs: readonly string[]): Configuration {
  return configurationFor(flags, logs, (path) =>
    note(`${path} lies among the logs, so it is not used; if it is yours, add --rules ${path}`),
  );
}
