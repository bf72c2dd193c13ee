import type { Lease } from 'kubernetes-types/coordination/v1';
import { TIMING } from '../../timing';
import type { KubeObject } from '../../types';
import type { World } from '../../world';
import { findMachine } from '../machine/state';
import type { Kubelet } from './kubelet';

export const NODE_LEASES = 'kube-node-lease';

/** Leases keep their times to the microsecond. */
const microTime = (at: number): string => new Date(at).toISOString().replace('Z', '000Z');

/** The heartbeat of a node's kubelet. The Lease is deleted along with its Node. */
export function acquireLease({ api, world }: Pick<Kubelet, 'api' | 'world'>, name: string): void {
  const node = api.get('Node', undefined, name);
  if (!node || api.get('Lease', NODE_LEASES, name)) return;
  const ownerReferences = [{ apiVersion: 'v1', kind: 'Node', name, uid: node.metadata.uid }];
  const spec = { holderIdentity: name, leaseDurationSeconds: 40, renewTime: microTime(world.now) };
  api.create(
    { kind: 'Lease', metadata: { name, namespace: NODE_LEASES, ownerReferences }, spec },
    { manager: 'kubelet' },
  );
}

/** An idle cluster does no work, so renewals are not written: a reader works out when the last one was. */
export function withLastRenewal<T extends KubeObject>(world: World, object: T): T {
  const { kind, metadata } = object;
  const machine =
    kind === 'Lease' && metadata.namespace === NODE_LEASES ? findMachine(world, metadata.name) : undefined;
  if (!machine) return object;
  const at = machine.running ? world.now - ((world.now - machine.since) % TIMING.leaseRenewal) : machine.since;
  return { ...object, spec: { ...(object as Lease).spec, renewTime: microTime(at) } };
}
