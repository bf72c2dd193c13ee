import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkWorld } from '../cluster/check-world';
import { diagramView } from '../view/diagram';
import { Headless } from '../workstation/headless';
import { readDocuments } from './documents';
import { importCluster } from './fresh';
import { ImportRefusal } from './refusal';
import { asList } from './samples';

const real = readDocuments(readFileSync('e2e/dumps/stalled-rollout-in-cluster-info/dump.txt', 'utf8'))
  .items.map(({ kind, read }) => Object.assign({ kind }, read()))
  .filter(
    ({ kind, metadata }) =>
      kind !== 'Event' && (metadata.namespace !== 'kube-system' || metadata.name.startsWith('etcd')),
  );

const pathsIn = (value, depth) =>
  depth > 0 && typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key], depth - 1).map((rest) => [key, ...rest])])
    : [];

it('a dump that was trimmed or edited is imported or refused, and never breaks the lab', async () => {
  const path = fc.oneof(...[2, 3, 4, 6].map((depth) => fc.constantFrom(...pathsIn(real, depth))));
  const value = fc.constantFrom(undefined, undefined, undefined, null, {}, [], '', 'a b', 7, [{}], [null]);
  const property = fc.asyncProperty(fc.array(fc.tuple(path, value), { minLength: 3, maxLength: 12 }), async (edits) => {
    const items = structuredClone(real);
    for (const [steps, replacement] of edits) {
      const holder = steps.slice(0, -1).reduce((part, step) => part?.[step], items);
      if (typeof holder === 'object' && holder) holder[steps.at(-1)] = structuredClone(replacement);
    }
    const imported = await importCluster(JSON.stringify(asList(items))).catch((error) => error);
    if (imported instanceof ImportRefusal) return;
    if (imported instanceof Error) throw imported;
    const lab = await Headless.restore(imported.world);
    await lab.run('kubectl get nodes,ds,deploy,rs,pods -A -o wide; kubectl describe nodes,ds,pods -A; sleep 400');
    diagramView(lab.cluster, { follow: 'fleet/shipper' });
    expect(() => checkWorld(lab.cluster.world.snapshot())).not.toThrow();
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 14), numRuns: Number(process.env.RUNS ?? 15) });
});
