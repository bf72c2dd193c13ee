import { describe, expect, it } from 'vitest';
import { podSpec } from './fixtures';
import { daemonTolerations, place, whyNot } from './placement';
import type { core, Node } from './types';

const node = (taints: core.Taint[] = []) =>
  ({
    metadata: { name: 'one', labels: { disk: 'ssd', cores: '8', empty: '' } },
    spec: { taints },
    status: {},
  }) as unknown as Node;
const terms = (...nodeSelectorTerms: core.NodeSelectorTerm[]) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});
const label = (key: string, operator: string, ...values: string[]) => ({
  matchExpressions: [{ key, operator, values }],
});

describe('choosing nodes', () => {
  it.each<[string, Partial<core.PodSpec>, string | undefined]>([
    ['no constraints', {}, undefined],
    ['its own nodeName', { nodeName: 'one' }, undefined],
    ['another nodeName', { nodeName: 'two' }, 'must be named two'],
    ['a matching nodeSelector', { nodeSelector: { disk: 'ssd', empty: '' } }, undefined],
    ['a value in another case', { nodeSelector: { disk: 'SSD' } }, 'needs disk=SSD but has disk=ssd'],
    ['an empty value for a missing label', { nodeSelector: { gpu: '' } }, 'needs gpu= but has no label gpu'],
    [
      'a key that every object inherits',
      terms(label('constructor', 'Exists')),
      'needs the label constructor but has no label constructor',
    ],
    ['In', terms(label('disk', 'In', 'hdd', 'nvme')), 'needs disk in (hdd, nvme) but has disk=ssd'],
    ['NotIn a missing label', terms(label('gpu', 'NotIn', 'a100')), undefined],
    ['DoesNotExist', terms(label('disk', 'DoesNotExist')), 'needs no label disk but has disk=ssd'],
    ['Gt, by number and not by text', terms(label('cores', 'Gt', '10')), 'needs cores > 10 but has cores=8'],
    ['Lt', terms(label('cores', 'Lt', '10')), undefined],
    ['Lt on a label that is no number', terms(label('empty', 'Lt', '1')), 'needs empty < 1 but has empty='],
    ['one term of two', terms(label('disk', 'In', 'hdd'), label('cores', 'Exists')), undefined],
    [
      'matchFields',
      terms({ matchFields: [{ key: 'metadata.name', operator: 'NotIn', values: ['one'] }] }),
      'must not be named one',
    ],
    ['an empty term', terms({}), 'an empty term matches no node'],
  ])('%s', (_name, spec, reason) => {
    const placement = place(node(), podSpec(spec));
    expect([placement.shouldRun, placement.shouldStay, whyNot(placement)]).toEqual([!reason, !reason, reason]);
  });

  it('points at the requirement that failed', () => {
    const gates = place(node(), podSpec({ nodeSelector: { disk: 'ssd', cores: '2' } })).gates;
    expect(gates.map(({ name, applies, passed }) => [name, applies, passed])).toEqual([
      ['nodeName', false, true],
      ['nodeSelector', true, false],
      ['affinity', false, true],
      ['taints', false, true],
    ]);
    expect(gates[1]?.path).toEqual(['nodeSelector', 'cores']);
  });
});

describe('taints', () => {
  const gpu = (effect: string) => ({ key: 'gpu', value: 'a100', effect });
  it.each<[string, core.Taint, core.Toleration[], boolean, boolean]>([
    ['NoSchedule keeps new Pods away but lets old ones stay', gpu('NoSchedule'), [], false, true],
    ['NoExecute does neither', gpu('NoExecute'), [], false, false],
    ['PreferNoSchedule is ignored', gpu('PreferNoSchedule'), [], true, true],
    ['a bare Exists tolerates everything', gpu('NoExecute'), [{ operator: 'Exists' }], true, true],
    ['Equal is the default', gpu('NoSchedule'), [{ key: 'gpu', value: 'a100' }], true, true],
    ['another value', gpu('NoSchedule'), [{ key: 'gpu', value: 'h100' }], false, true],
    ['another effect', gpu('NoExecute'), [{ key: 'gpu', operator: 'Exists', effect: 'NoSchedule' }], false, false],
    ['tolerationSeconds still tolerates', gpu('NoExecute'), [{ operator: 'Exists', tolerationSeconds: 1 }], true, true],
    ['a cordon', { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' }, [], true, true],
    ['unreachable, NoExecute', { key: 'node.kubernetes.io/unreachable', effect: 'NoExecute' }, [], true, true],
    ['unreachable, NoSchedule', { key: 'node.kubernetes.io/unreachable', effect: 'NoSchedule' }, [], false, true],
  ])('%s', (_name, taint, tolerations, shouldRun, shouldStay) => {
    expect(place(node([taint]), podSpec({ tolerations }))).toMatchObject({ shouldRun, shouldStay });
  });

  it('tolerates an unavailable network only on the host network', () => {
    const offline = node([{ key: 'node.kubernetes.io/network-unavailable', effect: 'NoSchedule' }]);
    expect(place(offline, podSpec()).shouldRun).toBe(false);
    expect(place(offline, podSpec({ hostNetwork: true })).gates[3]?.checks).toMatchObject([
      { passed: true, automatic: true },
    ]);
  });

  it('discards the tolerationSeconds of a toleration that the controller also adds', () => {
    const own = { key: 'node.kubernetes.io/unreachable', operator: 'Exists', effect: 'NoExecute' };
    const tolerations = daemonTolerations(podSpec({ tolerations: [{ ...own, tolerationSeconds: 5 }] }));
    expect([tolerations[0], tolerations.length]).toEqual([own, 6]);
  });
});
