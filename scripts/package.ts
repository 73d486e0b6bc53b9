// Writes the extension to infralog.vsix, or to the path in INFRALOG_VSIX.
import { rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { buildBundles } from './bundles';
import { ROOT } from './root';

const MOST_BYTES = 1_500_000;

if (!(await buildBundles(['extension', 'server', 'mcp', 'report-page']))) process.exit(1);

const vsix = path.resolve(process.env.INFRALOG_VSIX ?? path.join(ROOT, 'infralog.vsix'));
await createVSIX({
  cwd: ROOT,
  packagePath: vsix,
  dependencies: false,
  // The README's links would lead nowhere without a public repository. vsce refuses any such link in this page.
  readmePath: 'media/extension-page.md',
  allowMissingRepository: true,
});

const { size } = await stat(vsix);
if (size > MOST_BYTES) {
  await rm(vsix);
  console.error(
    `The package has ${size} bytes, over the limit of ${MOST_BYTES}. Look for the cause in the list above.`,
  );
  process.exit(1);
}
