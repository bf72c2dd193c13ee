import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isPodReady } from '../cluster/pods';
import { Headless } from '../workstation/headless';
import { diagramView } from './diagram';
import { agentManifest, applying } from './fixtures';

const node = fc.constantFrom('devops-cluster-control-plane', 'devops-cluster-worker', 'devops-cluster-worker2');
const key = fc.constantFrom('disk', 'constructor');
const value = fc.constantFrom('a', 'b');
const effect = fc.constantFrom('NoSchedule', 'NoExecute', 'PreferNoSchedule');

const nodeCommand = fc.oneof(
  fc.tuple(node, key, value).map(([n, k, v]) => `kubectl label node ${n} ${k}=${v} --overwrite`),
  fc.tuple(node, key).map(([n, k]) => `kubectl label node ${n} ${k}-`),
  fc.tuple(node, key, value, effect).map(([n, k, v, e]) => `kubectl taint node ${n} ${k}=${v}:${e} --overwrite`),
  node.map((n) => `kubectl cordon ${n}`),
);

const sometimes = (line: fc.Arbitrary<string>) => fc.oneof({ arbitrary: fc.constant(''), weight: 2 }, line);
const manifest = fc
  .tuple(
    sometimes(fc.tuple(key, value).map(([k, v]) => `nodeSelector: {${k}: ${v}}`)),
    sometimes(
      fc
        .tuple(key, fc.constantFrom('In', 'NotIn'), value)
        .map(
          ([k, operator, v]) =>
            `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: ${k}, operator: ${operator}, values: [${v}]}]}]}}}`,
        ),
    ),
    fc.oneof(
      fc.constantFrom('', 'tolerations: [{operator: Exists}]'),
      fc.tuple(key, value, effect).map(([k, v, e]) => `tolerations: [{key: ${k}, value: ${v}, effect: ${e}}]`),
    ),
    fc.constantFrom('busybox:1.36', 'busybox:1.37'),
    sometimes(fc.constant('updateStrategy: {type: OnDelete}')),
  )
  .map(([selector, affinity, tolerations, image, spec]) =>
    agentManifest({ podSpec: [selector, affinity, tolerations].filter(Boolean).join('\n'), image, spec }),
  );

it('verdicts agree with what the controller does', async () => {
  const first = await Headless.create();
  await first.run('kubectl create namespace agents');
  await first.cluster.advance(5000);
  const start = first.cluster.world.snapshot();
  const round = fc.tuple(fc.array(nodeCommand, { maxLength: 3 }), manifest);

  const property = fc.asyncProperty(fc.array(round, { minLength: 2, maxLength: 3 }), async (rounds) => {
    const lab = await Headless.restore(start);
    const { cluster } = lab;
    const podOn = (name: string) => cluster.api.podsOn(name).find(({ metadata }) => metadata.namespace === 'agents');
    for (const [commands, text] of rounds) {
      for (const command of commands) await lab.run(command);
      await cluster.advance(60_000);
      expect((await lab.run(applying(text))).exitCode).toBe(0);
      await cluster.advance(120_000);

      diagramView(cluster, { follow: 'agents/agent' }).nodes.forEach(({ name, verdict }) => {
        const pod = podOn(name);
        const stays = verdict!.reason?.startsWith('stays, but') ?? false;
        expect(verdict!.standing === 'eligible' || stays, name).toBe(pod !== undefined && isPodReady(pod));
        expect(verdict!.gates.every(({ result }) => result === 'passed')).toBe(verdict!.standing === 'eligible');
        if (!pod) expect(verdict!.reason).toBeTruthy();
      });
    }
  });
  await fc.assert(property, { seed: 20, numRuns: 40 });
});
