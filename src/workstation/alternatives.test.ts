import { expect, it } from 'vitest';
import { splitOffer } from '../base/offered-command';
import { Headless } from './headless';

const { cluster, workstation } = await Headless.create();
const NODE = 'devops-cluster-worker';

async function run(command) {
  const result = { stderr: '', notes: '' };
  const commandLine = workstation.start(command, {
    stdout: () => {},
    stderr: (text) => (result.stderr += text),
    note: (text) => (result.notes += text),
    terminal: false,
  });
  await cluster.advance(60_000, () => commandLine.exitCode !== undefined);
  return { ...result, exitCode: commandLine.exitCode };
}

it.each([
  ['helm install agent chart', 'helm template'],
  ['kustomize build', 'kubectl kustomize DIR'],
  ['kubectl apply -f https://example.com/agent.yaml', 'paste its YAML'],
  ['kubectl apply -k github.com/example/agent', 'paste what it prints'],
  ['echo "helmCharts: []" > kustomization.yaml; kubectl kustomize', 'helm template'],
  ['kubectl proxy', 'kubectl get --raw'],
  ['kubectl create secret tls a --cert a --key b', 'secret generic'],
  ['kubectl apply --prune -f a.yaml', 'kubectl delete'],
  ['echo "{apiVersion: v1, kind: ReplicationController, metadata: {name: a}}" | kubectl apply -f -', 'A Deployment'],
  [`docker exec ${NODE} ctr containers list`, 'crictl ps'],
  ['docker ps --filter status=up', 'name=TEXT'],
  ["jq -n 'foreach 1 as $a (1; 1)'", 'reduce'],
  ['ssh nowhere', 'No node is called nowhere'],
])('%s names what to do instead', async (command, advice) => {
  const { stderr, notes, exitCode } = await run(command);
  expect(stderr).toContain('not simulated in this lab');
  expect(exitCode).not.toBe(0);
  expect(notes).toContain(advice);
});

it('points from -f to -k', async () => {
  const { notes } = await run('mkdir app; echo "resources: []" > app/kustomization.yaml; kubectl apply -f app');
  expect(notes).toContain('`-k app`');
});

it.each([
  [`ssh ${NODE}`, `docker exec -it ${NODE} bash`],
  ['ssh -i key root@worker2 sudo crictl ps', `docker exec ${NODE}2 crictl ps`],
  [`ssh $(kubectl get node ${NODE} -o jsonpath='{..addresses[0].address}')`, `docker exec -it ${NODE} bash`],
  [`ssh ${NODE} 'ls /etc | wc -l'`, `docker exec ${NODE} bash -c 'ls /etc | wc -l'`],
])('%s offers docker exec', async (command, offered) => {
  expect(splitOffer((await run(command)).notes).command).toBe(offered);
});
