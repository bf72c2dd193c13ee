import { z } from 'zod/mini';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';
import { knownMachine, podNetworkOf } from '../machine/state';
import type { PodRuns } from './pod-runs';

/** By node: the last octet of the address that it last gave to a Pod. */
const LAST_POD_ADDRESSES = defineTable({ name: 'last-pod-addresses', row: z.int() });

/** A node hands out Pod addresses in turn, from .2 to .254. */
export function allocateAddress(world: World, runs: PodRuns, node: string): string {
  const network = podNetworkOf(knownMachine(world, node));
  const taken = new Set(runs.on(node).map(({ ip, sandboxReady }) => sandboxReady && ip));
  let octet = world.table(LAST_POD_ADDRESSES).get(node) ?? 1;
  // An imported node may take more Pods than the range has addresses. Then some share one.
  do octet = octet >= 254 ? 2 : octet + 1;
  while (taken.has(`${network}.${octet}`) && taken.size < 253);
  world.table(LAST_POD_ADDRESSES).set(node, octet);
  return `${network}.${octet}`;
}

/** After a reboot, a node begins again at .2. */
export function resetAddresses(world: World, node: string): void {
  world.table(LAST_POD_ADDRESSES).delete(node);
}
