// The outputs and errors follow what kubectl v1.34.3 prints.

import { expect, it } from 'vitest';
import { Headless } from './headless';

const lab = await Headless.create();
const pod = (spec, name = 'a') => `{apiVersion: v1, kind: Pod, metadata: {name: ${name}}, spec: ${spec}}`;
const POD = pod('{containers: [{name: a, image: "r:5000/a:1", ports: [{containerPort: 70}, {containerPort: 80}]}]}');

function build(kustomization, then = '') {
  const files = { 'pod.yaml': POD, 'kustomization.yaml': kustomization };
  const writes = Object.entries(files).map(([name, text]) => `cat > ${name} <<'EOF'\n${text}\nEOF\n`);
  return lab.run(`cd /tmp\n${writes.join('')}kubectl kustomize ${then}`);
}

const patched = (patch) => `{resources: [pod.yaml], patches: [{target: {name: "a.*"}, patch: '${patch}'}]}`;
const withPorts = (ports) => patched(pod(`{containers: [{name: a, ports: [${ports}]}]}`));
const PORTS = '| grep Port | xargs';

it.each([
  ['configMapGenerator: [{name: a, literals: ["a b=1"]}]', '| tail -1', '  name: a-5ck52bh8kf\n'],
  [withPorts('{containerPort: 80, hostPort: 8}'), PORTS, '- containerPort: 80 hostPort: 8 - containerPort: 70\n'],
  [withPorts('{containerPort: 80, hostPort: 8, protocol: TCP}'), PORTS, '- containerPort: 70 - containerPort: 80\n'],
  [withPorts('{containerPort: 80, $patch: delete}'), PORTS, '- containerPort: 70\n'],
  [patched('{kind: Pod, metadata: {name: any}, $patch: delete}'), '', ''],
  ['{resources: [pod.yaml], images: [{name: "r:5000/a", newName: b}]}', '| grep image', '  - image: b:1\n'],
])('builds %s', async (kustomization, then, stdout) => {
  expect(await build(kustomization, then)).toEqual({ stdout, stderr: '', exitCode: 0 });
});

it.each([
  ['image: a', 'invalid Kustomization: json: unknown field "image"'],
  ['kind: Kustomization', 'kustomization.yaml is empty'],
  ['resources: [pod.yaml, pod.yaml]', 'may not add resource with an already registered id: Pod.v1.[noGrp]/a.[noNs]'],
  ['resources: [.]', "cycle detected: candidate root '/tmp' contains visited root '/tmp'"],
  ['resources: [/etc/group]', "security; file '/etc/group' is not in or below '/tmp'"],
  ['configMapGenerator: [{name: a, behavior: merge}]', 'does not exist; cannot merge or replace'],
  [
    patched('[{op: remove, path: /spec/x}]'),
    "error in remove for path: '/spec/x': Unable to remove nonexistent key: x",
  ],
])('refuses %s', async (kustomization, message) => {
  expect(await build(kustomization)).toEqual({ stdout: '', stderr: expect.stringContaining(message), exitCode: 1 });
});

it('refuses by name a field that the lab lacks', async () => {
  const { stderr } = await build('{resources: [pod.yaml], replacements: []}');
  expect(stderr).toBe('error: the kustomization field "replacements" is not simulated in this lab\n');
});

it('completes directories', async () => {
  await lab.run('cd; mkdir -p overlay; touch other.yaml');
  for (const line of ['kubectl apply -k o', 'kubectl kustomize o'])
    expect((await lab.workstation.complete(line)).candidates).toEqual(['overlay/']);
});
