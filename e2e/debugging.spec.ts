import { expect, test } from './support/test';

test("a port is forwarded in the background, and curl reads an agent's metrics", async ({ lab }) => {
  const { terminal } = lab;
  await lab.open('playground');
  await terminal.input.fill('kubectl port-forward -n monitoring ds/kps-prometheus-node-exporter 9100');
  await terminal.input.press('Enter');
  await expect(terminal.log).toContainText('This holds the terminal');
  await terminal.input.press('Control+c');
  await terminal.log.getByRole('button', { name: 'Run' }).click();
  await expect(terminal.log).toContainText(/\[1\] \d+\s*Forwarding from 127.0.0.1:9100/);
  expect(await terminal.run('curl -s localhost:9100/metrics | grep ^node_load1')).toMatch(/node_load1 \d/);
});

test('a node is debugged from a namespace that allows it', async ({ lab }) => {
  const { terminal } = lab;
  await lab.open('playground');
  const debug = 'kubectl debug node/devops-cluster-worker -it --image=busybox --profile=sysadmin';
  expect(await terminal.run(debug)).toContain('violates PodSecurity');
  await terminal.log.getByRole('button', { name: 'Run' }).click();
  await expect(terminal.log).toContainText('try pressing enter');
  await terminal.input.fill('chroot /host crictl ps');
  await terminal.input.press('Enter');
  await expect(terminal.log).toContainText('kube-proxy');
});
