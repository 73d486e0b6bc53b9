import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { noticesOf } from './notices.mjs';
import { ROOT } from './root.mjs';

const PARTS = 'infralog-parts';

/** @type {import('esbuild').BuildOptions} */
const FOR_NODE = {
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // jsonc-parser's `main` is a UMD file whose imports a bundler cannot follow.
  mainFields: ['module', 'main'],
};

/** @type {Readonly<Record<string, import('esbuild').BuildOptions>>} */
const BUNDLES = {
  extension: { ...FOR_NODE, entryPoints: ['client/src/extension.ts'], external: ['vscode'] },
  server: { ...FOR_NODE, entryPoints: ['server/src/lsp/main.ts'] },
  // In parts, so that `check` loads neither the language server nor the decoders. Only an ES bundle can be split.
  infralog: {
    ...FOR_NODE,
    entryPoints: ['server/src/cli/main.ts'],
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.mjs' },
    chunkNames: `${PARTS}/[name]-[hash]`,
    // The language server libraries, yaml and commander call require() as they load.
    banner: { js: "import{createRequire}from'node:module';const require=createRequire(import.meta.url);" },
  },
  timeline: { platform: 'browser', target: 'es2022', format: 'iife', entryPoints: ['client/page/timeline.ts'] },
};

export const BUNDLE_NAMES = Object.keys(BUNDLES);

/**
 * Writes each bundle to dist/, and beside it the licences of the packages that it holds.
 * @param {readonly string[]} names
 * @returns {Promise<boolean>} Whether all were built; esbuild has printed the errors of the others.
 */
export async function buildBundles(names) {
  await mkdir(path.join(ROOT, 'dist', PARTS), { recursive: true });
  return (await Promise.all(names.map(buildBundle))).every(Boolean);
}

/**
 * @param {string} name
 * @returns {Promise<boolean>}
 */
async function buildBundle(name) {
  const result = await build({
    ...BUNDLES[name],
    absWorkingDir: ROOT,
    outdir: 'dist',
    entryNames: name,
    bundle: true,
    // Names stay, so that a stack trace in a bug report can be read without the source map.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    legalComments: 'none',
    sourcemap: 'linked',
    sourcesContent: false,
    metafile: true,
    write: false,
    logLevel: 'warning',
  }).catch((error) => {
    if (!Array.isArray(error.errors)) throw error;
  });
  if (!result) return false;
  for (const file of result.outputFiles) await replaceFile(file.path, file.text);
  if (BUNDLES[name].splitting) await removeOtherParts(result.outputFiles.map((file) => file.path));
  const notices = await noticesOf(`The bundle ${name}`, Object.keys(result.metafile.inputs));
  await replaceFile(path.join(ROOT, 'dist', `${name}.NOTICES.txt`), notices);
  return true;
}

/**
 * A part is named after its content, so those of earlier builds would pile up.
 * @param {readonly string[]} current
 * @returns {Promise<void>}
 */
async function removeOtherParts(current) {
  const folder = path.join(ROOT, 'dist', PARTS);
  const parts = (await readdir(folder)).map((part) => path.join(folder, part));
  for (const part of parts) if (!current.includes(part) && !part.endsWith('.tmp')) await rm(part, { force: true });
}

/**
 * By renaming, so that an editor or a test that starts meanwhile never loads half a file.
 * @param {string} file
 * @param {string} text
 * @returns {Promise<void>}
 */
async function replaceFile(file, text) {
  const draft = `${file}.${process.pid}.tmp`;
  await writeFile(draft, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  await rename(draft, file);
}
