import { expect, type Locator, type Page } from '@playwright/test';

/** Edits by keystrokes in Monaco, finding its way with Monaco's own search. */
export class Editor {
  readonly region: Locator;
  /** The lines in view. */
  readonly text: Locator;
  readonly input: Locator;

  constructor(private readonly page: Page) {
    this.region = page.getByRole('region', { name: 'YAML editor' });
    this.text = this.region.locator('.view-lines');
    this.input = this.region.getByRole('textbox', { name: /Escape then Tab/ });
  }

  tab(name: string): Locator {
    return this.region.getByRole('tab', { name, exact: true });
  }

  private isPlain(): Promise<boolean> {
    return this.input.evaluate((field) => field.closest('.plain-editor') !== null);
  }

  /** The whole text, in either editor. Monaco gives it by way of the clipboard, which the test must be allowed to read. */
  async value(): Promise<string> {
    await this.input.focus();
    if (await this.isPlain()) return this.input.inputValue();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.press('ControlOrMeta+c');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Selects by offsets into the editor's `text`, in either editor. The range must end where a line does. */
  async selectRange(text: string, from: number, to = from): Promise<void> {
    await this.input.focus();
    if (await this.isPlain())
      return this.input.evaluate((field: HTMLTextAreaElement, range) => field.setSelectionRange(range.from, range.to), {
        from,
        to,
      });
    const { keyboard } = this.page;
    const press = async (key: string, times: number): Promise<void> => {
      for (let done = 0; done < times; done++) await keyboard.press(key);
    };
    const lines = text.slice(0, from).split('\n');
    await keyboard.press('ControlOrMeta+Home');
    await press('ArrowDown', lines.length - 1);
    if (from === to) return keyboard.press('End');
    await press('ArrowRight', lines.at(-1)!.length);
    await press('Shift+ArrowDown', text.slice(from, to).split('\n').length - 1);
    await keyboard.press('Shift+End');
  }

  /** Selects the first place that has this text. */
  async select(text: string): Promise<void> {
    await this.input.press('ControlOrMeta+Home');
    await this.input.press('ControlOrMeta+f');
    const find = this.region.getByRole('textbox', { name: 'Find' });
    // The same search as last time would not move the cursor.
    await find.clear();
    await find.fill(text);
    await expect(this.region.locator('.matchesCount')).toHaveText(/^1 of/);
    await this.page.keyboard.press('Escape');
    await expect(this.input).toBeFocused();
  }

  async replace(text: string, replacement: string): Promise<void> {
    await this.select(text);
    await this.page.keyboard.type(replacement);
  }

  /** The lines carry their own indentation. */
  async insertAbove(text: string, ...lines: string[]): Promise<void> {
    await this.select(text);
    const { keyboard } = this.page;
    for (const [index, line] of lines.entries()) {
      await keyboard.press(index === 0 ? 'ControlOrMeta+Shift+Enter' : 'Enter');
      await keyboard.press('Shift+Home');
      await keyboard.type(line);
    }
  }

  async deleteLine(text: string): Promise<void> {
    await this.select(text);
    await this.page.keyboard.press('ControlOrMeta+Shift+k');
  }
}
