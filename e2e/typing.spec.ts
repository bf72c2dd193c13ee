import type { Locator } from '@playwright/test';
import { expect, test } from './support/test';

const TEXT = '0123456789'.repeat(12);

/** As a held key types on a slow device: the page gets no time for other tasks between two characters. */
async function typeWithoutPause(field: Locator, text: string): Promise<void> {
  await field.focus();
  await field.evaluate(async (_, characters) => {
    for (const character of characters) await Promise.resolve(document.execCommand('insertText', false, character));
  }, text);
}

for (const [device, options] of Object.entries({
  laptop: {},
  tablet: { hasTouch: true, isMobile: true },
}))
  test.describe(`on a ${device}`, () => {
    test.use(options);
    test('the editor and the prompt lose no key of a burst', async ({ lab }) => {
      const { editor, terminal } = lab;
      await lab.open('playground');
      await editor.input.press('ControlOrMeta+Home');
      await typeWithoutPause(editor.input, `#${TEXT}`);
      await typeWithoutPause(terminal.input, `grep -c '^#${TEXT}' agent.yaml`);
      expect(await terminal.outputOf(() => terminal.input.press('Enter'))).toBe('1\n');
    });
  });
