// How the time to import a dump grows with its size.

import type { Browser } from '@playwright/test';
import { asList, cloudObjects, PROVIDERS } from '../../src/import/samples';
import { toYaml } from '../../src/kubectl/printers/yaml';
import { inFreshPage } from './browser';
import { medianOf, ms, print, timed } from './figures';

/** With the agent's Pods, 300 nodes have 4,150. */
const OTHER_PODS = 13;

/** From choosing the file until the report is shown, with the import's code not yet downloaded. */
function timeImport(browser: Browser, nodes: number): Promise<number> {
  const list = JSON.parse(JSON.stringify(asList(cloudObjects(PROVIDERS.eks, nodes, OTHER_PODS)))) as object;
  const file = { name: 'cluster.yaml', mimeType: 'text/yaml', buffer: Buffer.from(toYaml(list)) };
  return medianOf(3, () =>
    inFreshPage(browser, async (lab) => {
      const { page } = lab;
      await lab.openAsNewcomer('playground', undefined, { import: '1' });
      const chooser = page.waitForEvent('filechooser');
      await page.getByRole('button', { name: 'Choose a file' }).click();
      await (await chooser).setFiles(file);
      return timed(() => page.getByText('counts agree').waitFor({ timeout: 120_000 }));
    }),
  );
}

export async function benchImport(browser: Browser): Promise<void> {
  const [small, large] = [await timeImport(browser, 30), await timeImport(browser, 300)];
  const measured = `${ms(large)} (${(large / small).toFixed(1)}×)`;
  print('Importing 300 nodes with 4,150 Pods', measured, `${ms(small)} for 30`, 'at most 12×', large <= 12 * small);
}
