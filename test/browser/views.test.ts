import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { Workbench } from './workbench';

const MARKUP = '<img src=x onerror="document.title=1"><b>[run](command:workbench.action.quit)</b>';
const FILES = {
  'minion.log': `\
2026-01-05 10:00:00,000 [salt.crypt ][INFO    ][1] Waiting 10 seconds before retry.
2026-01-05 10:00:10,000 [salt.crypt ][INFO    ][1] Waiting 20 seconds before retry.
2026-01-05 10:00:30,000 [salt.minion][INFO    ][1] Minion is ready to receive requests!
2026-01-05 10:00:40,000 [salt.minion][INFO    ][1] User root Executing command state.apply with jid 20260105100040000001
2026-01-05 10:00:41,000 [salt.minion][INFO    ][7] Starting a new job 20260105100040000001 with PID 7
2026-01-05 10:00:42,000 [salt.state ][INFO    ][7] Running state [${MARKUP}] at time 10:00:42.000000
2026-01-05 10:00:43,000 [salt.beacon][INFO    ][1] Another process speaks
2026-01-05 10:00:50,000 [salt.state ][ERROR   ][7] Unable to manage file: disk full
2026-01-05 10:00:50,000 [salt.state ][INFO    ][7] Completed state [${MARKUP}] at time 10:00:50.000000
2026-01-05 10:01:00,000 [salt.minion][INFO    ][7] Returning information for job: 20260105100040000001
`,
  'master.log': `\
2026-01-05 10:00:39,000 [salt.master][INFO    ][2] User root Published command state.apply with jid 20260105100040000001
`,
};

let workbench: Workbench;
beforeAll(async () => {
  workbench = await Workbench.launch({ files: FILES });
});
afterAll(() => workbench?.close());
beforeEach(async () => {
  await workbench.command('View: Close All Editor Groups');
  await workbench.open('minion.log');
});

/** The numbers that a view draws in front of its lines. */
const margin = () =>
  workbench.editor
    .locator('.view-lines > .view-line')
    .evaluateAll((lines) =>
      lines
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((line) => Number(getComputedStyle(line.querySelector('span > span'), '::before').content.match(/\d+/))),
    );
const place = async () => [await workbench.activeTab(), await workbench.cursorLine()];
const row = (text: string) => workbench.webview.locator('.row', { hasText: text }).last();

test('a focus view shows one job under its own line numbers, has its problems, and leads back', async () => {
  await workbench.goTo(6);
  await workbench.command('Infralog: Focus on…');
  await workbench.pick('state.apply');
  await expect.poll(margin).toEqual([4, 5, 6, 8, 9, 10]);
  // These words are the diagnostic's, which may come after the first hover.
  await expect.poll(() => workbench.hover(4, 60)).toContain('disk full');

  await workbench.command('Infralog: Go to source line');
  await expect.poll(place).toEqual(['minion.log', 8]);
});

test("a filter offers the log's jids, points at a mistake, opens a view and is remembered", async () => {
  const { keyboard } = workbench.page;
  const box = workbench.page.locator('.quick-input-widget');
  const openBox = async () => {
    await workbench.command('Infralog: Filter…');
    await box.getByText('Filter minion.log').waitFor();
  };
  await openBox();
  await keyboard.type('jid:');
  await workbench.pick('jid:20260105100040000001');
  await expect.poll(() => box.locator('input[type=text]').inputValue()).toBe('jid:20260105100040000001 ');
  await keyboard.type('level:err');
  await box.getByText('At "err": level takes').waitFor();
  await box.getByText('or worse').waitFor();
  await keyboard.type('or');
  await keyboard.press('Enter');
  await expect.poll(margin).toEqual([8]);

  await workbench.command('View: Close All Editor Groups');
  await workbench.open('minion.log');
  await openBox();
  await workbench.pick('jid:20260105100040000001 level:error');
  await expect.poll(margin).toEqual([8]);
});

test('a merged view leads back to a log that is not open', async () => {
  await workbench.command('Infralog: Merge logs by time');
  await workbench.pick('minion.log');
  await workbench.pick('master.log');
  await workbench.page.getByRole('button', { name: 'OK', exact: true }).click();
  await expect.poll(margin).toEqual([1, 2, 3, 1, 4, 5, 6, 7, 8, 9, 10]);

  await workbench.goTo(4);
  await workbench.command('Infralog: Go to source line');
  await expect.poll(place).toEqual(['master.log', 1]);
  // The view had its own numbers turned off, in the same group.
  await expect.poll(() => workbench.editor.locator('.line-numbers').allInnerTexts()).toContain('1');
});

test('the timeline shows the steps of a back-off, and a click goes to the line', async () => {
  await workbench.command('Infralog: Show timeline');
  await expect.poll(() => workbench.webview.locator('.wait').allInnerTexts()).toEqual(['10s', '20s']);

  await workbench.webview.locator('.dot').click();
  await expect.poll(place).toEqual(['minion.log', 3]);
});

test('dragging zooms, and the keyboard zooms out and reaches a line', async () => {
  const title = () => workbench.webview.locator('.range').innerText();
  await workbench.command('Infralog: Show timeline');
  await expect.poll(title).toBe('2026-01-05 10:00:00 – 10:01:00');

  const { mouse, keyboard } = workbench.page;
  await workbench.webview.locator('.row:focus').waitFor();
  const { x, y, width } = await workbench.webview.locator('.axis').boundingBox();
  await mouse.move(x + (width * 35.5) / 60, y + 5);
  await mouse.down();
  await mouse.move(x + (width * 55.5) / 60, y + 5, { steps: 3 });
  await mouse.up();
  await expect.poll(title).toBe('2026-01-05 10:00:35 – 10:00:55');

  await keyboard.press('0');
  await expect.poll(title).toBe('2026-01-05 10:00:00 – 10:01:00');
  await keyboard.press('End');
  await keyboard.press('Enter');
  await expect.poll(place).toEqual(['minion.log', 6]);
});

test('markup in a log stays text, and the page would not run a script that got in', async () => {
  await workbench.command('Infralog: Show timeline');
  expect(await row('onerror').locator('.name').innerText()).toBe(MARKUP);
  await row('onerror').hover();
  await expect.poll(() => workbench.webview.locator('.readout').innerText()).toContain(MARKUP);
  expect(await workbench.webview.locator('img, b, a:not([data-action])').count()).toBe(0);

  const title = await workbench.webview.locator('body').evaluate((body) => {
    body.append(Object.assign(document.createElement('script'), { textContent: 'document.title = "ran"' }));
    return document.title;
  });
  expect(title).toBe('Infralog report');
});

test("in a log's report, evidence leads to its line and a pattern to its records, and the report stays in sight", async () => {
  await workbench.command('Infralog: Show report');
  await workbench.webview.locator('.card .evidence a', { hasText: 'line 8' }).first().press('Enter');
  await expect.poll(place).toEqual(['minion.log', 8]);

  await workbench.webview.locator('[id="Most frequent messages"] a', { hasText: 'seconds before retry' }).click();
  await expect.poll(margin).toEqual([1, 2]);
  expect(await workbench.webview.locator('.state').isVisible()).toBe(true);
});
