import { afterAll, beforeAll, expect, test } from 'vitest';
import { JID, jobEnd, jobStart, klog, state } from '../features/lines';
import { Workbench } from './workbench';

const HOSTILE =
  '[click](command:workbench.action.closeAllEditors) ![x](https://evil.test/x.png) <b>bold</b> $(bug) `a`';
const HOSTILE_LOG = [...jobStart(11, JID), ...state(11, HOSTILE, { error: HOSTILE }), jobEnd(11, JID)];
const CRASH = klog(
  'Error syncing pod 0b1c2d3e-0000-4000-8000-00000000abcd, skipping: failed to "StartContainer" for "api" with CrashLoopBackOff: ' +
    '"back-off 40s restarting failed container=api pod=web-1_shop(0b1c2d3e-0000-4000-8000-00000000abcd)"',
  'E',
);
const STATUS = '[id="infralog.infralog.status"]';
const HOVER = '.monaco-hover:not(.hidden)';

let workbench: Workbench;

// In Restricted Mode, as a folder of somebody else's logs would be.
beforeAll(async () => {
  const files = {
    'warned.log': klog('fan is slow', 'W'),
    'hostile.log': HOSTILE_LOG.join('\n'),
    'pasted.txt': `It keeps crashing:\n\n${CRASH}\n${CRASH}\n`,
  };
  workbench = await Workbench.launch({ folder: 'test/fixtures/workspace', files, restricted: true });
});

afterAll(() => workbench?.close());

test('a pasted crash loop is one row of the Problems panel, and its hover copies the command', async () => {
  await workbench.open('pasted.txt');
  const rows = await workbench.problems();
  expect(rows.filter((row) => row.includes('crash loop'))).toEqual([expect.stringContaining('×2')]);
  await expect.poll(() => workbench.texts(STATUS)).toEqual([expect.stringMatching(/^Failing: .*crash loop/)]);

  await workbench.hover(3, CRASH.indexOf('40s') + 1);
  await workbench.page.locator(`${HOVER} a`, { hasText: 'Copy command' }).click();
  await expect
    .poll(() => workbench.page.evaluate(() => navigator.clipboard.readText()))
    .toBe('kubectl logs -n shop web-1 -c api --previous');
});

test('the outline and the tree list a job with its states, and a row leads to its line', async () => {
  await workbench.open('logs/db01/minion.log');
  await workbench.page.locator(STATUS).click();
  await workbench.page.locator('.sidebar .monaco-list-row', { hasText: 'motd' }).first().click();
  await expect.poll(() => workbench.cursorLine()).toBeGreaterThan(50);

  await workbench.command('Focus on Outline View');
  await expect
    .poll(async () => (await workbench.texts('.outline-tree .monaco-list-row')).slice(0, 2))
    .toEqual([expect.stringMatching(/^state\.apply ?failed/), expect.stringMatching(/^\/opt\/app\/db01 ?ok/)]);
});

test.each([
  ['a jid', 1, JID],
  ['a state', 3, 'Running'],
  ['a problem', 5, 'click'],
])('markup in the hover of %s stays text', async (_, line, word) => {
  await workbench.open('hostile.log');
  expect(await workbench.hover(line, HOSTILE_LOG[line - 1].indexOf(word) + 2)).toContain('[click](command:workbench');

  const rendered = workbench.page.locator(`${HOVER} .markdown-hover`);
  // A diagnostic's message shows at once, and our part when the server has answered.
  await rendered.locator('a').first().waitFor();
  const targets = await rendered.locator('a').evaluateAll((links) => links.map((link) => link.dataset.href));
  expect(targets.length).toBeGreaterThan(0);
  expect(targets.filter((target) => !target.startsWith('command:infralog.'))).toEqual([]);
  expect(await rendered.locator('img, b, .codicon-bug').count()).toBe(0);
  await workbench.page.keyboard.press('Escape');
});

/** WCAG's relative luminance of `rgb(133, 95, 0)`, plus the 0.05 of its contrast ratio. */
function lightOf(colour: string): number {
  const [red, green, blue] = colour.match(/\d+/g).map((value) => ((Number(value) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

test.each(['light', 'darkContrast', 'lightContrast'])('a warning is readable in the theme %s', async (theme) => {
  await workbench.open('warned.log');
  await workbench.setTheme(theme);
  const contrast = async () => {
    const colours = await workbench.editor
      .getByText('W0105', { exact: true })
      .evaluate((level) => [
        getComputedStyle(level).color,
        getComputedStyle(level.closest('.monaco-editor')).backgroundColor,
      ]);
    const lights = colours.map(lightOf);
    return Math.max(...lights) / Math.min(...lights);
  };
  await expect.poll(contrast).toBeGreaterThan(4.5);
});
