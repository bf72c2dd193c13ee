import { expect, test } from './support/test';

const IMAGE = "kubectl get daemonset node-info -n agents -o jsonpath='{..image}'";

test.beforeEach(({ lab }) => lab.open('day-20', 'logs'));

test('Monaco knows the lesson, the keyboard and the schema', async ({ lab, page }) => {
  const { editor } = lab;

  await test.step('a step’s lines are scrolled to and highlighted', async () => {
    await expect(editor.text.getByText('NODE_NAME', { exact: true })).toBeInViewport();
    await expect(editor.region.locator('.revealed-line').first()).toBeInViewport();
  });

  await test.step('completion, hover and errors come from the Kubernetes schema', async () => {
    await editor.insertAbove('containers:', '      hostNetwrk: true');
    await expect(editor.region.getByRole('button', { name: /^Line 17.*hostNetwrk/ })).toBeVisible();
    await editor.replace('hostNetwrk: true', 'nodeSel');
    await page.keyboard.press('Control+Space');
    await expect(editor.region.locator('.suggest-widget')).toContainText('nodeSelector');
    await page.keyboard.press('Escape');
    await editor.deleteLine('nodeSel');
    await editor.text.getByText('containers', { exact: true }).hover();
    await expect(editor.region.locator('.monaco-hover:visible')).toContainText('List of containers');
  });

  await test.step('Tab indents, and after Escape it leaves', async () => {
    await editor.input.press('Tab');
    await expect(editor.input).toBeFocused();
    await expect(editor.region.getByText('Esc then Tab leaves')).toBeVisible();
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await expect(editor.input).not.toBeFocused();
  });
});

test('the file and the cluster may differ', async ({ lab, page }) => {
  const { editor, terminal } = lab;

  await test.step('kubectl edit waits for the editor, and can be cancelled', async () => {
    const edit = (button: string) =>
      terminal.outputOf(async () => {
        await terminal.enter('kubectl edit daemonset node-info -n agents');
        await expect(editor.text).toContainText('Please edit the object below');
        await editor.replace('image: busybox:1.36', 'image: busybox:1.37');
        await editor.region.getByRole('button', { name: button }).click();
      });
    expect(await edit('Cancel')).toContain('Edit cancelled, no changes made.');
    expect(await edit('Save and close')).toContain('daemonset.apps/node-info edited');
    expect(await terminal.run(IMAGE)).toBe('busybox:1.37');
    await expect(editor.tab('node-info.yaml')).toHaveAttribute('aria-selected', 'true');
  });

  await test.step('drift is shown, brought into the file, and can be undone there', async () => {
    const drift = editor.region.getByRole('group', { name: 'Drift' });
    await drift.getByRole('button', { name: 'Difference' }).click();
    await expect(drift.getByRole('deletion')).toContainText('busybox:1.36');
    await expect(drift.getByRole('insertion')).toContainText('busybox:1.37');

    await drift.getByRole('button', { name: 'Bring into file' }).click();
    await expect(drift).toBeHidden();
    await expect(editor.text).toContainText('busybox:1.37');
    await expect(editor.region.locator('.revealed-line')).toHaveCount(1);
    await page.keyboard.press('ControlOrMeta+z');
    await expect(drift).toBeVisible();
    await expect(editor.region.locator('.revealed-line')).toHaveCount(0);
    expect(await terminal.run('grep image: node-info.yaml')).toContain('busybox:1.36');
  });
});

test('Apply takes the file on show', async ({ lab, page }) => {
  await test.step('broken YAML is marked and refused, and neither text nor cluster changes', async () => {
    await lab.editor.replace('image: busybox:1.36', 'image: busybox: 1.37');
    await expect(lab.editor.region.getByRole('button', { name: /^Line 19/ })).toBeVisible();
    expect(await lab.apply()).toContain('error converting YAML to JSON');
    expect(await lab.terminal.run(IMAGE)).toBe('busybox:1.36');
    await expect(lab.editor.text).toContainText('image: busybox: 1.37');
  });

  await test.step('a new file is the shell’s too, whatever its name, and never replaces another', async () => {
    await lab.editor.region.getByRole('button', { name: 'New file' }).click();
    await page.keyboard.type('node-info.yaml\n');
    await expect(lab.editor.region).toContainText('node-info.yaml already exists.');
    await page.getByRole('textbox', { name: 'File name' }).fill("it's $mine.yaml");
    await page.keyboard.press('Enter');
    await expect(lab.editor.tab("it's $mine.yaml")).toHaveAttribute('aria-selected', 'true');
    await expect(lab.editor.input).toBeFocused();
    await page.keyboard.insertText('apiVersion: v1\nkind: Namespace\nmetadata: { name: mine }');
    expect(await lab.apply()).toBe('namespace/mine created\n');
  });
});
