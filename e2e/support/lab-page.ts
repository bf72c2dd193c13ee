import { expect, type Page } from '@playwright/test';
import type { Lesson } from '../../src/protocol/lesson';
import { Diagram } from './diagram';
import { Editor } from './editor';
import { Guide } from './guide';
import { Terminal } from './terminal';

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

  async open(lesson: string, step?: string): Promise<void> {
    await this.page.goto(`?${new URLSearchParams({ lesson, ...(step && { step }) })}`);
    await this.ready();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  async ready(): Promise<void> {
    await expect(this.page.getByRole('timer', { name: 'Cluster time' })).toBeVisible();
  }

  async fetchLesson(id: string): Promise<Lesson> {
    return (await this.page.request.get(`lessons/${id}.json`)).json();
  }

  /** Applies the file in the editor, and gives what kubectl printed. */
  apply(): Promise<string> {
    return this.terminal.outputOf(() => this.editor.region.getByRole('button', { name: 'Apply' }).click());
  }
}
