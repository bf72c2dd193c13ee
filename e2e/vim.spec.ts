import { expect, test } from './support/test';

test('a file opened by vi takes vim’s keys', async ({ lab, page }) => {
  const { editor, terminal } = lab;
  const { keyboard } = page;
  const bar = editor.region.getByRole('group', { name: 'vim' });
  const open = async () => {
    await terminal.enter('vi notes.yaml');
    await expect(bar).toContainText('vim: normal');
    await expect(editor.input).toBeFocused();
  };
  const closed = async () => {
    await expect(bar).toBeHidden();
    await expect(terminal.input).toBeFocused();
    return terminal.run('cat notes.yaml');
  };
  await lab.open('day-20', 'logs');

  await open();
  await keyboard.type('ia: 1');
  await expect(bar).toContainText('vim: insert');
  await keyboard.press('Escape');
  await keyboard.type(':q\n');
  await expect(bar).toContainText('E37');
  await keyboard.type(':wq\n');
  expect(await closed()).toBe('a: 1\n');

  await open();
  await keyboard.type('yyp:w\n');
  await expect(bar).toContainText('written');
  await keyboard.type('dd:q!\n');
  expect(await closed()).toBe('a: 1\na: 1\n');

  await open();
  await keyboard.press('Tab');
  await expect(editor.input).not.toBeFocused();
  await editor.input.focus();
  await keyboard.type('ggddZZ');
  expect(await closed()).toBe('a: 1\n');
});
