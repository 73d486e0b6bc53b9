// Makes the README's picture: a sample bundle in the real editor, with the packaged extension.
import path from 'node:path';
import { Workbench } from '../test/browser/workbench';
import { ROOT } from './root';

const workbench = await Workbench.launch({
  folder: path.join(ROOT, 'samples'),
  settings: { 'breadcrumbs.enabled': false, 'editor.wordWrap': 'on', 'problems.autoReveal': false },
  viewport: { width: 1600, height: 900 },
});
const { page } = workbench;
try {
  await workbench.explorerMenu('etcd-down', 'Analyse folder or archive');
  await page.locator('.sidebar .monaco-list-row', { hasText: 'refuses connections' }).first().click();
  await page.locator('[id="infralog.infralog.status"]').waitFor();
  await workbench.problems();

  // At its first width, the side bar cuts every cause short.
  const sidebar = await page.locator('.part.sidebar').boundingBox();
  if (!sidebar) throw new Error('The side bar is hidden.');
  await page.mouse.move(sidebar.x + sidebar.width, 400);
  await page.mouse.down();
  await page.mouse.move(560, 400, { steps: 4 });
  await page.mouse.up();
  await page.locator('.sidebar .monaco-list-row', { hasText: 'refuses connections' }).first().click();
  await page.mouse.move(0, 0);
  await page.locator('.squiggly-error').first().waitFor();
  await workbench.screenshot(path.join(ROOT, 'media', 'screenshot.png'));
} finally {
  await workbench.close();
}
