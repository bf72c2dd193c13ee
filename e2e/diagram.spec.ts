import { expectAccessible } from './support/axe';
import type { LabPage } from './support/lab-page';
import { expect, test } from './support/test';

const CONTROL_PLANE = 'devops-cluster-control-plane';
const WORKER = 'devops-cluster-worker';
const WORKER2 = 'devops-cluster-worker2';
const IMAGE = 'busybox:1.36';

const nodeButton = ({ diagram }: LabPage, name: string) => diagram.region.getByRole('button', { name: `${name}:` });
const places = ({ diagram }: LabPage) =>
  diagram.picture.locator('.node').evaluateAll((boxes) => boxes.map((box) => box.style.transform));

async function deploy(lab: LabPage): Promise<void> {
  await lab.open('playground');
  await lab.apply();
  await lab.diagram.expectPodsOn([WORKER, WORKER2], IMAGE);
}

test('previews a new DaemonSet, an edit and a refusal, and no box moves', async ({ lab }) => {
  const { region, picture } = lab.diagram;
  await lab.open('playground');
  await expect(region).toContainText('Apply would create agents/agent with 1 other object and add 2 Pods');
  await expect(picture).toContainText('Apply adds a Pod');
  const before = await places(lab);

  await lab.apply();
  await lab.diagram.expectPodsOn([WORKER, WORKER2], IMAGE);
  await expect(region).not.toContainText('Apply would');
  await expect(region.locator('[aria-live]')).toContainText('agent is ready on 2 of 3 nodes');

  await lab.terminal.run(`kubectl patch ds agent -n agents -p '{"spec":{"minReadySeconds":1}}'`);
  await lab.editor.insertAbove('containers:', '      tolerations:', '        - operator: Exists');
  await expect(region).toContainText(
    /Apply would add 1 Pod and replace 2 Pods in about \d+ s\. Not in the file, but kept: minReadySeconds: 1/,
  );
  await expect(picture).toContainText('Apply replaces it');
  expect(await lab.diagram.pods()).toHaveLength(2);
  expect(await places(lab)).toEqual(before);
  await expectAccessible(lab.page);

  await lab.editor.replace('Exists', 'Exist');
  await region.getByRole('button', { name: 'Preview details' }).click();
  await expect(region.getByRole('dialog', { name: 'Preview' })).toContainText('Unsupported value: "Exist"');
});

test('explains a node by keyboard, and jumps to the line at fault', async ({ lab, page }) => {
  await deploy(lab);
  await expect(lab.diagram.picture).toContainText('tainted');
  await nodeButton(lab, CONTROL_PLANE).press('Enter');
  const deciding = page.getByRole('list', { name: 'Deciding gate' });
  await expect(deciding).toContainText('taints failed');
  await expect(nodeButton(lab, WORKER2)).toBeInViewport({ ratio: 1 });
  await page.getByText('All 6 checks').press('Enter');
  await expect(page.getByRole('list', { name: 'Gates' }).getByRole('listitem')).toHaveText([
    /^nodeSelector passed/,
    /^affinity passed/,
    /^taints failed Taint node-role.kubernetes.io\/control-plane:NoSchedule is not tolerated/,
    /^admission not reached/,
    /^scheduler not reached/,
    /^kubelet not reached/,
  ]);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(nodeButton(lab, CONTROL_PLANE)).toBeFocused();

  await lab.editor.insertAbove('containers:', '      nodeSelector:', '        disk: ssd');
  await lab.apply();
  await lab.editor.input.press('ControlOrMeta+End');
  await nodeButton(lab, WORKER).click();
  await expect(deciding).toContainText('needs disk=ssd but has no label disk');
  await deciding.getByRole('button', { name: 'Go to line 21 of agent.yaml' }).click();
  await expect(lab.editor.text.getByText('disk', { exact: true })).toBeInViewport();
});

test('changes a node through visible commands', async ({ lab, page }) => {
  await deploy(lab);
  await nodeButton(lab, WORKER).click();
  const sheet = page.getByRole('dialog', { name: `Node ${WORKER}` });
  async function press(name: string | RegExp, command: string): Promise<string> {
    const output = await lab.terminal.outputOf(() => sheet.getByRole('button', { name, exact: true }).click());
    await expect(lab.terminal.commands.last()).toContainText(command);
    return output;
  }

  await sheet.getByLabel('New label').fill('a=b; echo <i>');
  expect(await press('Add label', `kubectl label node ${WORKER} 'a=b; echo <i>'`)).toContain('invalid label value');
  await sheet.getByLabel('New label').fill('disk=ssd');
  await press('Add label', `kubectl label node ${WORKER} disk=ssd`);
  await press('Remove label disk', `kubectl label node ${WORKER} disk-`);

  await sheet.getByLabel('New taint').fill('team=red');
  await press('Add taint', `kubectl taint node ${WORKER} team=red:NoSchedule`);
  await expect(sheet).toContainText('stays, but would not be created again');
  await press(/^Delete Pod agent-/, 'kubectl delete pod agent-');
  await expect(sheet).toContainText('No Pod: taint team=red:NoSchedule is not tolerated');
  await press('Remove taint team=red:NoSchedule', `kubectl taint node ${WORKER} team:NoSchedule-`);

  await press('Fill disk', `lab node pressure ${WORKER} disk`);
  await expect(sheet).toContainText('the kubelet rejects the Pod under disk pressure');
  await press('Fill memory', `lab node pressure ${WORKER} disk memory`);
  await press('Free disk', `lab node pressure ${WORKER} memory`);
  await press('Free memory', `lab node pressure ${WORKER} none`);

  await press('Cordon', `kubectl cordon ${WORKER}`);
  expect(await press('Drain', `kubectl drain ${WORKER} --ignore-daemonsets`)).toContain('drained');
  await press('Uncordon', `kubectl uncordon ${WORKER}`);
  await press('Stop', `docker stop ${WORKER}`);
  await expect(sheet).toContainText('stopped');
  await press('Start', `docker start ${WORKER}`);
  await press('Remove', `lab node remove ${WORKER}`);
  await expect(sheet).toBeHidden();
  await expect(nodeButton(lab, WORKER)).toHaveCount(0);
});

test('has other forms', async ({ lab, page }) => {
  const { region, picture } = lab.diagram;
  await deploy(lab);

  await test.step('follows the picker, and shows the same as a table', async () => {
    await region.getByRole('combobox', { name: 'DaemonSet to show' }).selectOption('kube-system/kube-proxy');
    await expect(picture).toContainText('kube-system/kube-proxy');
    await lab.diagram.choose('Compare with Deployment kube-system/coredns');
    await expect(picture).toContainText('2 of 2 replicas ready');
    await expect(picture.locator('.beside-pod')).toHaveCount(2);
    await lab.diagram.choose('Show as a table');
    await expect(region.getByRole('row', { name: /kube-proxy-.*Running/ })).toHaveCount(3);
    await expectAccessible(page);
  });

  await test.step('becomes a grid above ten nodes', async () => {
    await lab.diagram.choose('Show as a picture');
    await lab.terminal.run('for i in 1 2 3 4 5 6 7; do lab node add; done');
    await expect(lab.diagram.picture.getByRole('button')).toHaveCount(10);
    await lab.terminal.outputOf(() => region.getByRole('button', { name: 'Add a node' }).click());
    await expect(region.getByRole('toolbar').getByRole('button')).toHaveCount(11);
    await expectAccessible(page);
    await nodeButton(lab, CONTROL_PLANE).press('ArrowRight');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog', { name: `Node ${WORKER}`, exact: true })).toBeVisible();
  });
});
