import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import type { Lesson } from '../../src/protocol/lesson';
import { Diagram } from './diagram';
import { Editor } from './editor';
import { Guide } from './guide';
import { lastStoredCommands } from './stored';
import { Terminal } from './terminal';
import { showEverything, waitForLab } from './waiting';

/** The lab as a learner meets it: by roles and names. */
export class LabPage {
  readonly terminal: Terminal;
  readonly editor: Editor;
  readonly guide: Guide;
  readonly diagram: Diagram;

  constructor(readonly page: Page) {
    this.terminal = new Terminal(page);
    this.editor = new Editor(page);
    this.guide = new Guide(page, this.terminal);
    this.diagram = new Diagram(page);
  }

  /** With only the panes that each step asks for. */
  async openAsNewcomer(lesson: string, step?: string, options: Record<string, string> = {}): Promise<void> {
    await this.page.goto(`?${new URLSearchParams({ lesson, ...(step && { step }), ...options })}`);
    await this.ready();
  }

  async open(lesson: string, step?: string, options: Record<string, string> = {}): Promise<void> {
    await this.openAsNewcomer(lesson, step, options);
    await showEverything(this.page);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async ready(): Promise<void> {
    await waitForLab(this.page);
  }

  /** Presses a button of the header, by its exact name. */
  async press(name: string): Promise<void> {
    await this.page.getByRole('banner').getByRole('button', { name, exact: true }).click();
  }

  async chooseFromMenu(name: string): Promise<void> {
    await this.press('More');
    await this.press(name);
  }

  /** Waits until storage holds the last command. */
  async saved(): Promise<void> {
    const last = await this.terminal.commands.last().locator('.entry-command > span').nth(1).textContent();
    await expect.poll(() => this.page.evaluate(lastStoredCommands)).toContain(last);
  }

  async downloadOf(start: () => Promise<void>): Promise<Buffer> {
    const download = this.page.waitForEvent('download');
    await start();
    return readFile(await (await download).path());
  }

  async fetchLesson(id: string): Promise<Lesson> {
    return (await this.page.request.get(`lessons/${id}.json`)).json();
  }

  /** Applies the file in the editor, and gives what kubectl printed. */
  apply(): Promise<string> {
    return this.terminal.outputOf(() => this.editor.region.getByRole('button', { name: 'Apply', exact: true }).click());
  }
}
