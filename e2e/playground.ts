import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import type { Workspace } from '../src/model/workspace.ts';
import { fromLink, toLink } from '../src/exchange/link.ts';
import { Shell } from '../test/support/shell.ts';

export { configMap, SMALL } from '../test/support/workspaces.ts';
export { expect };

/** Gives each test a `playground`, and fails it on any uncaught error in the page. */
export const test = base.extend<{ playground: Playground; shell: Shell }>({
  playground: async ({ page }, run) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await run(new Playground(page));
    expect(errors).toEqual([]);
  },
  shell: async ({ playground: _ }, run) => {
    const shell = new Shell();
    await run(shell);
    shell.close();
  },
});

const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** The page, as a user finds their way round it. */
export class Playground {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get output() {
    return this.page.getByRole('region', { name: 'Output YAML' });
  }

  get failure() {
    return this.page.getByRole('region', { name: 'Why the build failed' });
  }

  get notice() {
    return this.page.getByRole('region', { name: 'Notices' });
  }

  get tree() {
    return this.page.getByRole('tree', { name: 'Files' });
  }

  get editor() {
    return this.page.getByRole('textbox', { name: /^Contents of/ });
  }

  get editorText() {
    return this.page.locator('.view-lines');
  }

  row(path: string) {
    return this.tree.getByTitle(path, { exact: true });
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Opens a workspace by its link, or a fragment, and waits for Monaco. */
  async open(what: Workspace | string = '') {
    await this.page.goto(`./${typeof what === 'string' ? what : toLink(what)}`);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async ready() {
    await this.page.locator('.monaco-editor').waitFor({ state: 'attached' });
  }

  async append(text: string) {
    await this.editor.focus();
    await this.page.keyboard.press('ControlOrMeta+End');
    await this.page.keyboard.type(text);
  }

  async saved() {
    await expect(this.page.locator('.save-status')).toHaveAttribute('data-state', 'saved');
  }

  async choose(menu: string, item: string | RegExp) {
    await this.button(menu).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async answer(text: string) {
    await this.page.getByRole('dialog').getByRole('textbox').fill(text);
    await this.page.keyboard.press('Enter');
  }

  async link() {
    await this.button('Share').click();
    const link = await this.page.getByRole('textbox', { name: 'Link' }).inputValue();
    await this.button('Close').click();
    return link;
  }

  /** What the page holds, read through Share with its secrets left in. */
  async workspace() {
    await this.button('Share').click();
    const field = this.page.getByRole('textbox', { name: 'Link' });
    await field.waitFor();
    for (const box of await this.page.getByRole('checkbox', { name: /^(?:Replace|Show what was changed)/ }).all())
      await box.uncheck();
    const link = await field.inputValue();
    await this.button('Close').click();
    return fromLink(link);
  }

  async downloadOutput() {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.button('Download the output').click(),
    ]);
    return readFile(await download.path(), 'utf8');
  }

  /** Runs axe on the page as it stands. The themes differ only in colour, so the dark one gets only those rules. */
  async expectAccessible() {
    test.info().setTimeout(test.info().timeout + 20_000);
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      // Monaco hears of the change with the next frame.
      await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
      // The legacy mode runs in the page itself. The other one opens a new page for each scan, to reach into frames.
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode();
      const { violations } = await (colorScheme === 'dark' ? axe.withRules(COLOUR_RULES) : axe).analyze();
      const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      expect(found, colorScheme).toEqual([]);
    }
  }
}
