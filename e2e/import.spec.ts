import { readFileSync } from 'node:fs';
import { agentManifest, asList, cloudObjects, PASSWORD, PROVIDERS } from '../src/import/samples';
import { expectAccessible } from './support/axe';
import { expect, test } from './support/test';

const DUMP = readFileSync('e2e/dumps/gpu-pool-is-full/dump.txt', 'utf8');

test('a pasted dump is the playground’s cluster, through a reload, until Undo', async ({ lab, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('.');
  await page.getByRole('link', { name: 'Your own cluster', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Import your cluster' });
  async function paste(text: string) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await expect(dialog.getByRole('textbox')).toBeFocused();
    await page.keyboard.press('ControlOrMeta+v');
  }
  const methods = new Set<string>();
  page.on('request', (request) => methods.add(request.method()));

  await paste(DUMP.slice(0, 20_000));
  await expect(dialog.getByRole('alert')).toContainText('The end of the output is missing');
  await expectAccessible(page);
  await paste(DUMP);
  await expect(dialog).toContainText('Imported 3 nodes, 5 DaemonSets and 21 Pods.');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Show the cluster' }).click();
  expect(await lab.terminal.run('kubectl get pod trainer -n fleet')).toContain('Running');

  await lab.saved();
  await lab.reload();
  await expect(dialog).toBeHidden();
  await lab.press('Share');
  await expect(page.getByRole('dialog')).toContainText('This cluster was imported.');
  await expect(page.getByRole('textbox', { name: 'Link' })).toBeHidden();
  await page.keyboard.press('Escape');

  await lab.press('Undo');
  await lab.press('Undo');
  expect(await lab.terminal.run('kubectl get pod trainer -n fleet')).toContain('not found');
  expect([...methods]).toEqual(['GET']);
});

test('a dropped file in UTF-16 is imported, and is not kept as a file', async ({ lab, page }) => {
  await lab.open('playground');
  await lab.press('Import your cluster');
  const text = `\ufeff${JSON.stringify(asList(cloudObjects(PROVIDERS.gke, 12)), undefined, 4)}`.replaceAll(
    '\n',
    '\r\n',
  );
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'cluster.json'));
      return transfer;
    },
    [...Buffer.from(text, 'utf16le')],
  );
  await page.getByRole('textbox', { name: /Drop the file/ }).dispatchEvent('drop', { dataTransfer });
  await page.getByRole('button', { name: 'Show the cluster' }).click();
  await expect(lab.diagram.region).toContainText('gpu 0 of 2');
  expect(await lab.terminal.run('ls; kubectl get ds -A -o yaml')).not.toMatch(new RegExp(`cluster.json|${PASSWORD}`));
  const apply = `kubectl apply -f - <<'END'\n${JSON.stringify(agentManifest(PROVIDERS.gke))}\nEND`;
  expect(await lab.terminal.run(apply)).toBe('daemonset.apps/agent unchanged\n');
});
