import { expect, test } from './support/test';

test('the playground’s clock and history are the learner’s to move', async ({ lab, page }) => {
  const { terminal } = lab;
  await lab.open('playground');

  await test.step('undo and redo take a command back and bring it again', async () => {
    await lab.apply();
    await expect(lab.diagram.picture).toContainText('desired 2');
    await lab.terminal.input.press('ControlOrMeta+z');
    await expect(lab.terminal.commands).toHaveCount(0);
    await lab.press('Redo');
    await expect(page.getByRole('log')).toContainText('daemonset.apps/agent created');
  });

  await test.step('it has the cluster and no lesson', async () => {
    expect(await terminal.run('kubectl get nodes')).toContain('devops-cluster-worker2');
    await expect(lab.guide.region).toHaveCount(0);
  });

  await test.step('time stands still while the page is hidden', async () => {
    const setHidden = (value: boolean) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    await setHidden(true);
    await expect(page.getByRole('timer')).toContainText('Paused');
    await setHidden(false);
    await expect(page.getByRole('timer')).toContainText('1×');
  });

  await test.step('a pause holds a command, which says so, and a chosen speed wins over the automatic one', async () => {
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('2');
    await lab.press('Pause');
    expect(await terminal.run('kubectl get nodes')).toContain('Ready');
    await terminal.enter('sleep 600; echo awake');
    await expect(terminal.region.getByRole('status')).toContainText('Time is paused');
    await terminal.region.getByRole('button', { name: 'Resume' }).click();
    await expect(page.getByRole('timer')).toContainText('2×');
    await lab.press('Skip wait');
    await expect(terminal.log.locator('[data-stream=stdout]').last()).toHaveText('awake');
  });
});

test('a preset swaps the cluster and keeps the files, and 50 nodes are a grid', async ({ lab, page }) => {
  await lab.open('playground', undefined, { nodes: '10' });
  expect(await lab.terminal.run('echo "# mine" >> agent.yaml; kubectl get nodes -o name | wc -l')).toBe('10\n');
  await page.getByRole('combobox', { name: 'Cluster preset' }).selectOption('50');
  await expect(lab.diagram.region.getByRole('toolbar').getByRole('button')).toHaveCount(50);
  expect(await lab.terminal.run('tail -1 agent.yaml')).toBe('# mine\n');
});

test('files can be dropped in, renamed and downloaded', async ({ lab, page }) => {
  const { editor } = lab;
  await lab.open('playground');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(['\ufeffapiVersion: v1\r\nkind: Namespace\r\nmetadata: {name: dropped}\r\n'], 'agent.yaml'),
    );
    transfer.items.add(new File([new Uint8Array([0xff, 0xfe, 0x61, 0])], 'wide.yaml'));
    return transfer;
  });
  await editor.region.dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('alert').filter({ hasText: 'wide.yaml was not added: it is not UTF-8' })).toBeVisible();
  await expect(editor.tab('agent-2.yaml')).toHaveAttribute('aria-selected', 'true');
  expect(await lab.apply()).toBe('namespace/dropped created\n');

  const choose = async (name: string) => {
    await editor.region.getByRole('button', { name: 'File actions' }).click();
    await editor.region.getByRole('button', { name, exact: true }).click();
  };
  await choose('Rename');
  await page.getByRole('textbox', { name: 'File name' }).fill('my namespace.yaml');
  await page.keyboard.press('Enter');
  await expect(editor.tab('my namespace.yaml')).toHaveAttribute('aria-selected', 'true');
  await expect(lab.terminal.log).toContainText("mv agent-2.yaml 'my namespace.yaml'");
  expect((await lab.downloadOf(() => choose('Download'))).toString()).toContain('name: dropped');
});
