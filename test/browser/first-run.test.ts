import { existsSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workbench } from './workbench';

const STATUS = '[id="infralog.infralog.status"]';
const TOAST = '.notification-list-item-message';

let workbench: Workbench;
const shown = async () => (await workbench.visibleLines()).join('\n');
const columns = () =>
  workbench.page
    .locator('.editor-group-container')
    .evaluateAll((groups) => new Set(groups.map((group) => group.getBoundingClientRect().left)).size);

beforeAll(async () => {
  workbench = await Workbench.launch({
    files: { 'shop.log': '10:00 sold a hat\n10:05 sold a scarf\n' },
    // Otherwise a step slides open under the pointer, and then takes the focus from whatever its button has opened.
    settings: { 'workbench.reduceMotion': 'on' },
  });
});

afterAll(() => workbench?.close());

/** Presses a step's button, in a walkthrough that has the window to itself. */
async function take(step: string): Promise<void> {
  await workbench.command('View: Close All Editor Groups');
  await workbench.command('Infralog: Get started');
  const row = workbench.page.locator(`.getting-started-step[data-step-id$="#${step}"]`);
  await row.locator('.step-title').click();
  await row.locator('.monaco-button:visible').click();
}

test('the empty view says what to do, and leads to the walkthrough', async () => {
  await workbench.page.locator('.activitybar').getByRole('tab', { name: 'Infralog' }).click();
  await workbench.page.locator('.welcome-view a', { hasText: 'Try it on samples' }).click();
  await expect
    .poll(() => workbench.texts('.getting-started-step .step-title'))
    .toEqual([
      'Find the cause',
      'Decode a hexdump',
      'Follow a jid',
      'Open a bundle',
      'Write your own rules',
      'Share safely',
    ]);
});

test('the walkthrough finds a cause, decodes a hexdump, follows a jid, opens a bundle and masks a token', async () => {
  await take('cause');
  await workbench.page.locator('.complete[data-done-step-id$="#cause"]').waitFor();
  await expect.poll(() => workbench.webview.locator('h1').innerText()).toMatch(/^etcd/);
  await workbench.webview.locator('.effects').first().waitFor();

  await take('hexdump');
  await expect.poll(shown).toContain('kind: ReplicaSet');
  await expect.poll(columns).toBe(2);

  await take('jid');
  await workbench.pick('minion-db01');
  await expect.poll(() => workbench.activeTab()).toBe('minion-db01.log');
  await expect.poll(shown).toContain('[ERROR');
  await expect.poll(() => workbench.texts(STATUS)).toEqual([expect.stringMatching(/^Failing/)]);

  await take('bundle');
  await expect.poll(() => workbench.texts('.tab.active .label-name')).toContain('Report on etcd-down');
  await expect.poll(() => workbench.webview.locator('h1').innerText()).toMatch(/^etcd/);

  await take('share');
  await expect.poll(() => workbench.activeTab()).toBe('controller-manager.redacted.log');
  await expect.poll(() => workbench.texts(TOAST)).toContainEqual(expect.stringMatching(/token/i));
});

test('the walkthrough drafts a rule, and leaves it unsaved', async () => {
  await take('rules');
  await expect.poll(shown).toMatch(/match: .*RuntimeConfig from runtime service failed/);
  await expect.poll(columns).toBe(2);
  expect(existsSync(path.join(workbench.folder, '.infralog'))).toBe(false);
  await workbench.command('View: Revert and Close Editor');
});

test('on a log that we do not read, a command says so', async () => {
  await workbench.open('shop.log');
  await workbench.command('Infralog: Show timeline');
  await expect.poll(() => workbench.texts(TOAST)).toContainEqual(expect.stringContaining('recognised in shop.log'));
});
