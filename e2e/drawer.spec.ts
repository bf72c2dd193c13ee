import { expectAccessibleInBothThemes } from './support/axe';
import { Drawer } from './support/drawer';
import { expect, test } from './support/test';

const WORKER = 'devops-cluster-worker';
const resync = (key: string) => `kubectl annotate ds/agent -n agents ${key}=1; sleep 20`;

test.beforeEach(async ({ lab }) => {
  await lab.open('playground');
  await lab.terminal.run('kubectl apply -f agent.yaml && kubectl rollout status ds/agent -n agents');
});

test('an alert goes from inactive to pending to firing, and back', async ({ lab: { terminal }, page }) => {
  const drawer = new Drawer(page);
  await drawer.show('Alerts');
  const rule = drawer.region.getByRole('listitem', { name: 'KubeDaemonSetMisScheduled' });
  await expect(drawer.region.getByText('inactive', { exact: true })).toHaveCount(6);
  await drawer.button('Skip to alert').click();
  await expect(drawer.region.getByRole('status')).toContainText('waiting would make no more fire');

  // A NoSchedule taint shows in the counts only at the DaemonSet's next sync.
  await terminal.run(`kubectl taint node ${WORKER} repair=fan:NoSchedule; ${resync('a')}`);
  await expect(rule).toContainText(/pending.*daemonset="agent".*fires in 1[45]m/);
  await drawer.button('Skip to alert').click();
  await expect(rule).toContainText('firing since');

  await rule.getByText('KubeDaemonSetMisScheduled').click();
  await drawer.button('Graph it').click();
  await expect(drawer.region.getByRole('row', { name: /daemonset="agent"/ }).getByRole('cell')).toHaveText('1');

  await terminal.run(`kubectl taint node ${WORKER} repair-; ${resync('b')}`);
  await drawer.show('Alerts');
  await expect(rule).toContainText('inactive');
});

test('a query gives a table and a graph that follow the cluster, or is refused by name', async ({ lab, page }) => {
  const drawer = new Drawer(page);
  await drawer.show('Query');
  const box = drawer.region.getByRole('textbox', { name: 'PromQL' });
  await box.fill('sum by (daemonset) (number_rea');
  await drawer.button('kube_daemonset_status_number_ready').click();
  await page.keyboard.type(')\n');
  await lab.terminal.run('sleep 20');
  const agents = drawer.region.getByRole('row', { name: /daemonset="agent"/ }).getByRole('cell');
  await expect(agents).toHaveText('2');
  await expect(drawer.region.getByRole('img', { name: /^Graph of 5 series/ })).toBeVisible();
  await lab.terminal.run('lab node add; sleep 40');
  await expect(agents).toHaveText('3');

  await box.fill('rate(kube_pod_info[5m])');
  await box.press('Enter');
  await expect(drawer.region.getByRole('alert')).toHaveText('The function "rate" is not simulated in this lab.');

  const examples = drawer.region.getByRole('combobox', { name: 'Examples and metrics' });
  for (const label of await examples.locator('[label=Examples] option').allTextContents()) {
    await examples.selectOption({ label });
    await expect(drawer.region.getByText(/series, scraped at/)).toBeVisible();
  }
});

test('the feed says who did what, and the coverage table where Pods are', async ({ lab, page }) => {
  const drawer = new Drawer(page);
  await lab.terminal.run(`kubectl taint node ${WORKER} repair=fan:NoExecute; sleep 5`);
  await drawer.show('Feed');
  await drawer.region.getByRole('searchbox').fill('evicted agent-');
  await expect(drawer.region.getByRole('listitem')).toContainText(/controller evicted agent-\w+ .*does not tolerate/);

  await page.getByRole('tab', { name: 'Feed' }).press('ArrowRight');
  const cells = (node: string) => drawer.region.getByRole('row', { name: new RegExp(`^${node} `) }).getByRole('cell');
  await expect(cells('worker').first()).toHaveText(/Not wanted.*repair/);
  await expect(cells('worker2')).toHaveText(Array(5).fill(/Ready/));
  await drawer.region.getByRole('button', { name: /^kindnet/ }).click();
  await expect(lab.diagram.picture).toContainText('kindnet');

  await drawer.button('Close').click();
  await expect(drawer.region).toBeHidden();
});

test('axe finds nothing in any pane, in either theme', async ({ lab, page }) => {
  const drawer = new Drawer(page);
  await lab.terminal.run('kubectl set image ds/agent -n agents agent=busybox:none; sleep 400');
  await drawer.show('Query');
  await drawer.button('Ready Pods of each DaemonSet').click();
  for (const pane of ['Query', 'Alerts', 'Coverage', 'Feed', 'Timeline']) {
    await drawer.show(pane);
    if (pane === 'Alerts') await drawer.region.getByText('KubeDaemonSetRolloutStuck').click();
    if (pane === 'Timeline') await drawer.slider.press('ArrowLeft');
    await expectAccessibleInBothThemes(page, '.drawer');
  }
});

test('the editor’s advice names the nearest label, and its quick fix uses it', async ({ lab }) => {
  const { editor, terminal, diagram } = lab;
  await terminal.run(`kubectl label node ${WORKER} disktype=ssd`);
  await editor.insertAbove('containers:', '      nodeSelector:', '        disktype: sdd');
  await expect(editor.region).toContainText('The nearest is disktype=ssd');
  await editor.region.getByRole('button', { name: 'Fix', exact: true }).click();
  await expect(editor.region).not.toContainText('The nearest');
  await lab.apply();
  await diagram.expectPodsOn([WORKER], 'busybox:1.36');
});
