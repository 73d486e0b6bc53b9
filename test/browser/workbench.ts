import { cp, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { type Session, startSession, type Viewport } from './session';

const THEMES = {
  dark: { label: 'Dark 2026', className: 'vs-dark' },
  light: { label: 'Light 2026', className: 'vs' },
  darkContrast: { label: 'Dark High Contrast', className: 'hc-black' },
  lightContrast: { label: 'Light High Contrast', className: 'hc-light' },
} as const;
export type Theme = keyof typeof THEMES;

export interface WorkbenchOptions {
  /** A folder to copy into the workspace, which is temporary. */
  readonly folder?: string;
  /** Files to write into the workspace, by name. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  readonly theme?: 'dark' | 'light';
  readonly settings?: Readonly<Record<string, unknown>>;
  /** Leaves the workspace untrusted. */
  readonly restricted?: boolean;
  readonly viewport?: Viewport;
}

/** A real VS Code with the packaged extension installed, driven as a user would. Lines and columns count from 1. */
export class Workbench {
  readonly page: Page;

  private constructor(
    private readonly session: Session,
    /** The workspace on disk. */
    readonly folder: string,
  ) {
    this.page = session.page;
  }

  static async launch(options: WorkbenchOptions): Promise<Workbench> {
    const session = await startSession(
      {
        vsix: path.resolve(process.env.INFRALOG_VSIX ?? 'infralog.vsix'),
        settings: { 'workbench.colorTheme': THEMES[options.theme ?? 'dark'].label, ...options.settings },
        restricted: options.restricted ?? false,
      },
      options.viewport ?? { width: 1500, height: 900 },
    );
    try {
      const folder = path.join(session.server.home, 'logs');
      await fillWorkspace(folder, options);
      await session.visit(folder);
      await session.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor();
      return new Workbench(session, folder);
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** The group that has, or last had, the focus. */
  get editor(): Locator {
    return this.page.locator('.editor-group-container.active');
  }

  /** The page inside the newest webview. */
  get webview(): FrameLocator {
    return this.page.locator('iframe.webview.ready').last().contentFrame().locator('#active-frame').contentFrame();
  }

  /** Opens a file of the workspace, and waits for its tab. */
  async open(name: string): Promise<void> {
    await this.quickOpen(name, path.basename(name));
    await this.editor.locator('.tab.active', { hasText: path.basename(name) }).waitFor();
  }

  /** Runs a command from the palette, by its title or a part of it. */
  async command(title: string): Promise<void> {
    await this.quickOpen(`>${title}`, title);
  }

  /** Runs a command from the Explorer's menu on a file or a folder. The menu lacks it until the extension is known. */
  async explorerMenu(name: string, title: string): Promise<void> {
    const item = this.page.getByRole('menuitem', { name: title });
    for (let attemptsLeft = 8; ; attemptsLeft--) {
      await this.page.locator('.explorer-folders-view .monaco-list-row', { hasText: name }).click({ button: 'right' });
      try {
        await item.hover({ timeout: 4000 });
        return await this.page.keyboard.press('Enter');
      } catch (error) {
        if (attemptsLeft === 0) throw error;
        await this.page.keyboard.press('Escape');
      }
    }
  }

  /**
   * Runs a quick fix from a row of the Problems panel. The editor's own Quick Fix is no use to a test: a moment after the
   * cursor moves VS Code asks for the light bulb's fixes, and that cancels a request that is under way.
   */
  async quickFix(row: string, title: string): Promise<void> {
    const problem = this.page.locator('.markers-panel .monaco-list-row', { hasText: row });
    const bulb = problem.locator('.action-label.codicon-light-bulb:not(.disabled)');
    // VS Code asks for a row's fixes when the pointer enters it, and now and then is left without them.
    const enter = async () => {
      await this.page.mouse.move(0, 0);
      await problem.click();
      await bulb.click({ timeout: 5000 });
    };
    await enter().catch(enter).catch(enter);
    await this.page.getByRole('menuitem', { name: title }).hover();
    await this.page.keyboard.press('Enter');
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
  }

  /** Chooses a row of the quick pick that is open, or about to be. */
  async pick(row: string | RegExp): Promise<void> {
    await this.row(row).click();
  }

  async goTo(line: number, column: number = 1): Promise<void> {
    await this.quickOpen(`:${line}:${column}`, new RegExp(`line ${line}\\b`));
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.command('Preferences: Color Theme');
    await this.page.getByPlaceholder('Select Color Theme').fill(THEMES[theme].label);
    await this.pick(THEMES[theme].label);
    await this.page.locator(`.monaco-workbench.${THEMES[theme].className}`).waitFor();
  }

  /** The text of each element that matches now, with its white space squeezed. Wait for it with `expect.poll`. */
  async texts(selector: string): Promise<string[]> {
    const texts = await this.page.locator(selector).allInnerTexts();
    return texts.map((text) => text.replace(/\s+/g, ' ').trim());
  }

  /** The lines that the active editor has drawn, top to bottom. */
  visibleLines(): Promise<string[]> {
    return this.editor
      .locator('.view-lines > .view-line')
      .evaluateAll((lines) =>
        lines
          .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
          .map((line) => (line.textContent ?? '').replaceAll('\u00a0', ' ')),
      );
  }

  async activeTab(): Promise<string> {
    return (await this.editor.locator('.tab.active .label-name').innerText()).trim();
  }

  /** From the status bar; undefined while no text editor is active. */
  async cursorLine(): Promise<number | undefined> {
    const [position = ''] = await this.texts('[id="status.editor.selection"]');
    const line = /Ln (?<line>\d+)/.exec(position)?.groups?.line;
    return line === undefined ? undefined : Number(line);
  }

  /** Opens the Problems panel, and returns the rows in view once there is one. */
  async problems(): Promise<string[]> {
    await this.command('Focus on Problems View');
    await this.page.locator('.markers-panel .monaco-list-row').first().waitFor();
    return this.texts('.markers-panel .monaco-list-row');
  }

  /** Shows the hover at a place, and returns its text. One that closes before it is drawn or read is shown again. */
  async hover(line: number, column: number): Promise<string> {
    // A tab's tooltip is a `.monaco-hover` too.
    const rows = '.monaco-resizable-hover .monaco-hover:not(.hidden) .hover-row';
    for (let attemptsLeft = 3; ; attemptsLeft--) {
      await this.goTo(line, column);
      // By its keys, with the pointer away: a click in the palette leaves it over the editor, where it closes the hover.
      await this.page.mouse.move(0, 0);
      await this.page.keyboard.press('ControlOrMeta+K');
      await this.page.keyboard.press('ControlOrMeta+I');
      const drawn = this.page.locator(rows).filter({ hasText: /\S/, hasNotText: 'Loading...' }).first();
      await drawn.waitFor({ timeout: 15_000 }).catch(() => undefined);
      const text = (await this.texts(rows)).join('\n');
      if (text !== '' || attemptsLeft === 0) return text;
    }
  }

  async screenshot(file: string): Promise<void> {
    await this.page.screenshot({ path: file, animations: 'disabled' });
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private row(text: string | RegExp): Locator {
    return this.page.locator('.quick-input-list .monaco-list-row:visible', { hasText: text }).first();
  }

  /** The list is filled once for each query, so one that came before the extension or the file was known is retyped. */
  private async quickOpen(query: string, row: string | RegExp): Promise<void> {
    const input = this.page.locator('.quick-input-widget input[type=text]');
    for (let attemptsLeft = 8; ; attemptsLeft--) {
      try {
        await this.page.keyboard.press('F1');
        await input.fill(query, { timeout: 8000 });
        return await this.row(row).click({ timeout: 8000 });
      } catch (error) {
        if (attemptsLeft === 0) throw error;
        await this.page.keyboard.press('Escape');
      }
    }
  }
}

async function fillWorkspace(workspace: string, { folder, files = {} }: WorkbenchOptions): Promise<void> {
  if (folder) await cp(folder, workspace, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(workspace, name)), { recursive: true });
    await writeFile(path.join(workspace, name), content);
  }
}
