// npm run layers [-- CHECKOUT]
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../root';
import { layerFaults } from './faults';

const [root = ROOT] = process.argv.slice(2);
const files = ['server', 'client'].flatMap((folder) =>
  readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.[cm]?[jt]s$/.test(file))
    .map((file) => `${folder}/${file.replaceAll(path.sep, '/')}`),
);
const faults = files.flatMap((file) => layerFaults(file, readFileSync(path.join(root, file), 'utf8'), files));

console.log(faults.length > 0 ? faults.join('\n') : `${files.length} files keep to their layers.`);
process.exitCode = faults.length > 0 ? 1 : 0;
