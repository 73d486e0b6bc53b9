import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { ConfigMistake } from '../host/configuration';
import { CopyRefused } from '../host/copy/redact-path';
import { startThread } from '../host/threads/worker';
import { UnreadableFile } from '../host/unreadable-file';
import { serveMcp } from '../mcp/tools';
import type { ConfigOptions } from '../protocol/library';
import { addCheckCommands } from './check';
import { addDecodeCommand, addUnwrapCommand } from './decode';
import { addFilterCommand } from './filter';
import { addJobsCommand } from './jobs';
import { addConfigOptions, collect } from './options';
import { EXIT_UNUSABLE, endQuietlyOnClosedPipe, note } from './output';
import { addOverviewCommand } from './overview';
import { addRedactCommand } from './redact';
import { addRulesCommand } from './rules';

const NAME_A_COMMAND = 'name a command, such as `infralog check FILE`; `infralog --help` lists them';

function withHint(complaint: string): string {
  if (/^unknown command '.*'$/.test(complaint)) return `${complaint}; ${NAME_A_COMMAND}`;
  return /^missing required argument '(?:path|file)'$/.test(complaint)
    ? `${complaint}; - is standard input`
    : complaint;
}

const program = new Command('infralog')
  .description('What failed in a Salt or Kubernetes log, how often, and whether it recovered.')
  .version(version)
  // Otherwise the query `-Volume` would ask for the version.
  .enablePositionalOptions(process.argv[2] === 'filter')
  .exitOverride()
  .configureOutput({ outputError: (text) => note(withHint(text.replace(/^error: /, '').trim())) });

addCheckCommands(program);
addOverviewCommand(program);
addDecodeCommand(program);
addFilterCommand(program);
addJobsCommand(program);
addUnwrapCommand(program);
addRedactCommand(program);
addRulesCommand(program);
addConfigOptions(program.command('mcp'))
  .description('serve coding agents over the Model Context Protocol, on standard input and output')
  .option('--root <folder>', 'read only under this folder, in place of the working directory; may be repeated', collect)
  .action(({ root = ['.'], ...config }: ConfigOptions & { readonly root?: string[] }) => serveMcp(root, config));
program
  .command('lsp')
  .description('run the language server, for editors other than VS Code')
  .requiredOption('--stdio', 'speak over standard input and output')
  .option('--clientProcessId <pid>', 'end when this process does')
  .action(async () => {
    await import('../lsp/main');
  });

async function main(): Promise<void> {
  endQuietlyOnClosedPipe();
  try {
    if (process.argv.length <= 2) program.error(NAME_A_COMMAND);
    await program.parseAsync();
  } catch (error) {
    if (error instanceof ConfigMistake) for (const text of error.texts) note(text);
    else if (error instanceof UnreadableFile || error instanceof CopyRefused) note(error.message);
    else if (!(error instanceof CommanderError))
      note(`internal error: ${error instanceof Error ? error.stack : error}`);
    // Node's own exit code for a crash is 1, which here means that the log has problems.
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_UNUSABLE;
  }
}

startThread(main);
