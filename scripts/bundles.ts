import { execFileSync } from 'node:child_process';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { RULES_PREPARED } from './built-in-rules';
import { noticesOf } from './notices';
import { ROOT } from './root';

const FOR_NODE: BuildOptions = {
  plugins: [...RULES_PREPARED],
  platform: 'node',
  target: 'node20',
  // The pass is slower by up to a tenth in an ES bundle, and in modules that are bundled for a dynamic `import()`.
  format: 'cjs',
  // jsonc-parser's `main` is a UMD file whose imports a bundler cannot follow.
  mainFields: ['module', 'main'],
};

/** `infralog lsp` runs the extension's own server bundle, so that the other commands need not load it. */
const SERVER_APART: Plugin = {
  name: 'server-apart',
  setup: ({ onResolve }) => onResolve({ filter: /\/lsp\/main$/ }, () => ({ path: './server.js', external: true })),
};

/** Both front ends that start the MCP server load the SDK from this one bundle, and only then. */
const MCP_APART: Plugin = {
  name: 'mcp-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/server$/ }, ({ resolveDir }) =>
      resolveDir === path.join(ROOT, 'server', 'src', 'mcp') ? { path: './mcp.js', external: true } : undefined,
    ),
};

/** These hold only types, so each is its own declaration file. */
const LIBRARY_TYPES = ['library', 'json', 'overview'];
const TYPES_COPIED: Plugin = {
  name: 'types-copied',
  setup: ({ onEnd }) =>
    onEnd(async () => {
      for (const name of LIBRARY_TYPES) {
        const text = await readFile(path.join(ROOT, 'server', 'src', 'protocol', `${name}.ts`), 'utf8');
        await replaceFile(path.join(ROOT, 'dist', `${name}.d.ts`), text);
      }
    }),
};

const BUNDLES: Readonly<Record<string, BuildOptions>> = {
  extension: { ...FOR_NODE, entryPoints: ['client/src/extension.ts'], external: ['vscode'] },
  server: {
    ...FOR_NODE,
    entryPoints: ['server/src/lsp/main.ts'],
    plugins: [...RULES_PREPARED, MCP_APART],
    supported: { 'dynamic-import': false },
  },
  mcp: { ...FOR_NODE, entryPoints: ['server/src/mcp/server.ts'], plugins: [], minifyIdentifiers: true },
  library: {
    ...FOR_NODE,
    entryPoints: ['server/src/library/main.ts'],
    plugins: [...RULES_PREPARED, TYPES_COPIED],
  },
  infralog: {
    ...FOR_NODE,
    entryPoints: ['server/src/cli/main.ts'],
    outfile: 'dist/cli.js',
    plugins: [...RULES_PREPARED, SERVER_APART, MCP_APART],
    // `import()` would first scan the whole server bundle for its exports.
    supported: { 'dynamic-import': false },
  },
  'report-page': {
    platform: 'browser',
    target: 'es2022',
    format: 'iife',
    entryPoints: ['client/page/report.ts'],
    sourcemap: false,
  },
};

/** Between them they run most of what `check` runs on a short log. */
const CACHED_RUN = ['check', 'samples/controller-manager.log', 'samples/etcd-down', 'samples/salt'];

/** Writes the command's entry file, and the bytecode that this starts dist/cli.js with. */
async function buildLauncher(): Promise<void> {
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: ['server/src/cli/launch.ts'],
    banner: { js: '#!/usr/bin/env node' },
    absWorkingDir: ROOT,
    outfile: 'dist/infralog.js',
    write: false,
  });
  for (const file of outputFiles) await replaceFile(file.path, file.text);
  execFileSync(process.execPath, ['scripts/cache-code.cjs', ...CACHED_RUN], {
    cwd: ROOT,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

export const BUNDLE_NAMES = Object.keys(BUNDLES);

/**
 * Writes dist/NAME.js for each name, and beside it the licences of the packages that it holds.
 * @returns Whether all were built; esbuild has printed the errors of the others.
 */
export async function buildBundles(names: readonly string[]): Promise<boolean> {
  const dist = path.join(ROOT, 'dist');
  await mkdir(dist, { recursive: true });
  const hasCommand = names.includes('infralog');
  // V8 would run the old bytecode for a new source of the same length.
  if (hasCommand)
    for (const name of await readdir(dist))
      if (name.endsWith('.cache')) await rm(path.join(dist, name), { force: true });
  const isBuilt = (await Promise.all(names.map(buildBundle))).every(Boolean);
  if (isBuilt && hasCommand) await buildLauncher();
  return isBuilt;
}

async function buildBundle(name: string): Promise<boolean> {
  const result = await build({
    sourcemap: 'linked',
    outfile: `dist/${name}.js`,
    ...BUNDLES[name],
    absWorkingDir: ROOT,
    bundle: true,
    // Names stay, so that a stack trace in a bug report can be read without the source map.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    legalComments: 'none',
    sourcesContent: false,
    metafile: true,
    write: false,
    logLevel: 'warning',
  }).catch((error: unknown) => {
    if (!(error instanceof Error && 'errors' in error)) throw error;
  });
  if (!result) return false;
  for (const file of result.outputFiles) await replaceFile(file.path, file.text);
  const notices = await noticesOf(`${name}.js`, Object.keys(result.metafile.inputs));
  await replaceFile(path.join(ROOT, 'dist', `${name}.NOTICES.txt`), notices);
  return true;
}

/** By renaming, so that an editor or a test that starts meanwhile never loads half a file. */
async function replaceFile(file: string, text: string): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  await writeFile(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  await rename(draft, file);
}
