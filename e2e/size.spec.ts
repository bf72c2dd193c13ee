import { BUDGETS, gzipped, measureSizes } from './support/sizes';
import { expect, test } from './support/test';

test('the site keeps to its size budgets', async ({ page }) => {
  const sizes = await measureSizes(page);
  for (const stage of ['toRead', 'toRun', 'inAll'] as const) expect(sizes[stage], stage).toBeLessThan(BUDGETS[stage]);
  const element = await (await page.request.get('daemonset-lab.js')).body();
  expect(Math.max(element.length, gzipped(['daemonset-lab.js']))).toBeLessThan(5000);
});

test('Monaco holds up neither the lesson, the terminal nor the diagram', async ({ lab, page }) => {
  await page.route(/MonacoEditor-/, () => {});
  await lab.open('day-20', 'deploy');
  await lab.terminal.run('kubectl apply -f node-info.yaml');
  await expect(lab.diagram.picture).toContainText('ready 2');
  await expect(lab.editor.region).toContainText('Loading the editor');
});
