// Makes the README's picture: a sample in the real editor, with the packaged extension.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Workbench } from '../test/browser/workbench';
import { ROOT } from './root';

const SAMPLES = path.join(ROOT, 'samples');
const LOG = 'controller-manager.log';

const lines = readFileSync(path.join(SAMPLES, LOG), 'utf8').split('\n');
const conflict = lines.findIndex((line) => line.includes('409 Conflict'));
const dump = lines.findIndex((line, index) => index > conflict && line.startsWith('00000000'));

const workbench = await Workbench.launch({
  folder: SAMPLES,
  settings: {
    'editor.hover.above': false,
    'workbench.editor.enablePreview': false,
    'breadcrumbs.enabled': false,
    'problems.autoReveal': false,
  },
  viewport: { width: 1720, height: 1040 },
});
const { page } = workbench;
try {
  for (const name of ['describe-pods.txt', 'kubectl.log', LOG]) await workbench.open(name);
  await page.locator('[id="infralog.infralog.status"]').click();
  await workbench.problems();
  await workbench.goTo(dump + 4, 20);
  await workbench.command('Infralog: Decode hexdump');
  await page.locator('.view-line', { hasText: 'code:' }).waitFor();
  await workbench.command('Focus First Editor Group');
  for (let step = 0; step < 5; step++) await workbench.command('Increase Editor Width');
  // On the last row of the Status message, the hover hides none of its bytes.
  for (let step = 0; step < 8; step++) await page.keyboard.press('ArrowDown');
  await workbench.command('Show or Focus Hover');
  await page.locator('.monaco-hover:not(.hidden)', { hasText: 'protobuf' }).waitFor();
  await page.mouse.move(0, 0);
  await workbench.screenshot(path.join(ROOT, 'media', 'screenshot.png'));
} finally {
  await workbench.close();
}
