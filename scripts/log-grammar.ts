import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate, { type IGrammar, type IRawGrammar } from 'vscode-textmate';
import manifest from '../package.json';
import { ROOT } from './root';

const wasm = readFile(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm'));
const onigLib = wasm.then(oniguruma.loadWASM).then(() => oniguruma);

/** A grammar for the `log` language as VS Code loads it, with or without those that package.json contributes. */
export async function loadLogGrammar(base: IRawGrammar, { injected }: { injected: boolean }): Promise<IGrammar> {
  const ours = injected ? manifest.contributes.grammars : [];
  const registry = new textmate.Registry({
    onigLib,
    loadGrammar: async (scope) => {
      const file = ours.find(({ scopeName }) => scopeName === scope)?.path;
      return file ? JSON.parse(await readFile(path.join(ROOT, file), 'utf8')) : structuredClone(base);
    },
    getInjections: (scope) =>
      ours.filter(({ injectTo }) => injectTo?.includes(scope)).map(({ scopeName }) => scopeName),
  });
  const grammar = await registry.loadGrammar(base.scopeName);
  if (!grammar) throw new Error(`The grammar ${base.scopeName} did not load.`);
  return grammar;
}
