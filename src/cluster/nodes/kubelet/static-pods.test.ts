import { describe, expect, test } from 'vitest';
import { TestCluster, WORKER } from '../../fixtures';

const manifest = (spec = '', metadata = '') => `apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: lab
${metadata}
spec:
  containers:
  - name: web
    image: nginx
${spec}
`;

async function write(text: string) {
  const lab = await TestCluster.create();
  lab.cluster.nodes.nodeMachine(WORKER).fs.write('/etc/kubernetes/manifests/web.yaml', text);
  await lab.wait(5);
  return {
    pod: lab.cluster.api.get('Pod', 'lab', `web-${WORKER}`),
    complaint: lab.journal().find((line) => line.startsWith('Kubelet ignores /etc/kubernetes/manifests/web.yaml')),
  };
}

describe("a static Pod's manifest is read as kubectl reads YAML", () => {
  test.each([
    ['yes is true', manifest('  hostNetwork: yes'), { hostNetwork: true }],
    [
      '0644 is octal',
      manifest('  volumes: [{name: info, downwardAPI: {defaultMode: 0644}}]'),
      { volumes: [{ downwardAPI: { defaultMode: 420 } }] },
    ],
    ['the last of two equal keys wins', manifest('  hostname: first\n  hostname: last'), { hostname: 'last' }],
    ['a merge key merges', manifest('  <<: {hostname: merged}'), { hostname: 'merged' }],
    ['only the first document counts', `---\n${manifest('  hostname: a')}---\n${manifest()}`, { hostname: 'a' }],
    ['Windows text is accepted', `\ufeff${manifest('  hostname: a').replaceAll('\n', '\r\n')}`, { hostname: 'a' }],
    ['the last newline may be missing', manifest('  hostname: a').trimEnd(), { hostname: 'a' }],
    [
      'JSON is accepted',
      '{\n\t"apiVersion":"v1","kind":"Pod","metadata":{"name":"web","namespace":"lab"},\n\t"spec":{"containers":[{"name":"web","image":"nginx"}]}}',
      { containers: [{ image: 'nginx' }] },
    ],
  ])('%s', async (_, text, spec) => {
    const { pod, complaint } = await write(text);
    expect(complaint).toBeUndefined();
    expect(pod).toMatchObject({ spec, status: { phase: 'Running' } });
  });

  test.each([
    ['yes as a label', manifest('', '  labels: {public: yes}'), 'cannot unmarshal bool'],
    ['broken indentation', manifest('   hostname: a'), 'yaml: line 10: did not find expected key'],
    ['an unknown alias', manifest('  hostname: *name'), "yaml: unknown anchor 'name' referenced"],
    ['endless nesting', '['.repeat(5000), "which is this lab's limit"],
    ['an empty file', '', 'it is not a Pod'],
  ])('%s is refused with the reason', async (_, text, reason) => {
    const { pod, complaint } = await write(text);
    expect(pod).toBeUndefined();
    expect(complaint).toContain(reason);
  });
});
