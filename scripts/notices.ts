import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { ROOT } from './root';

// node_modules/@scope/name/lib/index.js
const PACKAGE_FOLDER = /^(?<folder>.*node_modules\/(?:@[^/]+\/)?[^/]+)\//;
// LICENSE.md  License.txt  thirdpartynotices.txt
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice|third-?party-?notices)/i;

/**
 * The licence texts that must travel with a bundle: those of its packages, and for a table that was generated from
 * another project's files, the `NAME.NOTICE.txt` beside `NAME.generated.json`.
 * @param inputs The files that went into it, from the root.
 */
export async function noticesOf(bundle: string, inputs: readonly string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.groups?.folder ?? []));
  const tables = inputs
    .filter((input) => input.endsWith('.generated.json'))
    .map((input) => path.join(ROOT, input.replace('.generated.json', '.NOTICE.txt')))
    .filter(existsSync);
  const notices = await Promise.all([
    ...[...folders].sort().map(noticeOfPackage),
    ...tables.map((file) => readFile(file, 'utf8')),
  ]);
  const heading = `${bundle} holds ${notices.length > 0 ? 'the following work of others' : 'no work of others'}.`;
  return `${[heading, ...notices.map((notice) => notice.trim())].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

async function noticeOfPackage(folder: string): Promise<string> {
  const read = (file: string): Promise<string> => readFile(path.join(ROOT, folder, file), 'utf8');
  const { name, version, license }: Record<string, unknown> = JSON.parse(await read('package.json'));
  const files = (await readdir(path.join(ROOT, folder))).filter((file) => LICENCE_FILE.test(file)).sort();
  // For a package that names its licence and ships no text of it.
  const standIn = path.join(ROOT, 'scripts', 'licences', `${name}.txt`);
  if (files.length === 0 && !existsSync(standIn))
    throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  const texts = files.length > 0 ? files.map(read) : [readFile(standIn, 'utf8')];
  return [`${name} ${version} (${license})`, ...(await Promise.all(texts))].join('\n\n');
}
