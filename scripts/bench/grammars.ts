import { existsSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { IGrammar, IRawGrammar, StateStack } from 'vscode-textmate';
import { loadLogGrammar } from '../log-grammar';

const ROUNDS = 9;
// VS Code leaves longer lines uncoloured.
const LONGEST_LINE = 20_000;
const STOCK_GRAMMAR = 'extensions/log/syntaxes/log.tmLanguage.json';
/** Where an installation keeps the application, seen from the folder above its `bin`. */
const APPLICATION_FOLDERS = ['.', 'resources/app', 'lib/vscode', 'share/code-server/lib/vscode'];

function findStockGrammar(): string | undefined {
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => ['code', 'codium', 'code-server'].map((name) => path.join(folder, name)));
  return [process.env.CODE_SERVER ?? '', ...onPath]
    .filter(existsSync)
    .flatMap((program) => [program, realpathSync(program)])
    .flatMap((program) => APPLICATION_FOLDERS.map((folder) => path.join(program, '../..', folder, STOCK_GRAMMAR)))
    .find(existsSync);
}

/** Microseconds of CPU. */
function costOf(grammar: IGrammar, lines: readonly string[]): number {
  const before = process.cpuUsage();
  let state: StateStack | null = null;
  for (const line of lines) state = grammar.tokenizeLine2(line, state).ruleStack;
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/**
 * The CPU time to colour each text with our grammars injected, over that of the stock `log` grammar alone: the best
 * of nine alternating rounds. About 200 KB of text is enough. Undefined where no VS Code or code-server is installed.
 */
export async function grammarCost(sampleTexts: Record<string, string>): Promise<Record<string, number> | undefined> {
  const file = findStockGrammar();
  if (!file) return undefined;
  const base: IRawGrammar = JSON.parse(readFileSync(file, 'utf8'));
  const stock = await loadLogGrammar(base, { injected: false });
  const ours = await loadLogGrammar(base, { injected: true });
  const ratios = Object.entries(sampleTexts).map(([name, text]) => {
    const lines = text.split(/\r?\n/).filter((line) => line.length < LONGEST_LINE);
    const rounds = Array.from({ length: ROUNDS }, () => [costOf(ours, lines), costOf(stock, lines)] as const);
    return [name, Math.min(...rounds.map(([cost]) => cost)) / Math.min(...rounds.map(([, cost]) => cost))];
  });
  return Object.fromEntries(ratios);
}
