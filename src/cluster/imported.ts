// What an import has seen of the real cluster that the lab could not work out, such as that an image can be pulled.

import { z } from 'zod/mini';
import { shortHash } from '../base/hash';
import { isDropped } from './api/dropped-values';
import { toJson } from './go-format';
import { defineTable } from './table-definition';
import type { core } from './types';
import type { World } from './world';

/** Whether each thing worked there. The keys come from `FACTS`. */
const IMPORTED_FACTS = defineTable({ name: 'imported-facts', row: z.boolean() });

const hashOf = (...parts: unknown[]): string => shortHash(toJson(parts));

/** Saves and links hold these keys, so they never change. */
export const FACTS = {
  cluster: 'cluster',
  image: (full: string): string => `image ${full}`,
  registry: (host: string): string => `registry ${host}`,
  /** An owner that exists there, of a kind that was not imported. */
  owner: (uid: string): string => `owner ${uid}`,
  volume: ({ name: _name, ...source }: core.Volume): string => `volume ${hashOf(source)}`,
  /** What a container runs and how it is probed, whatever its image. */
  program: (namespace: string | undefined, each: core.Container): string =>
    `program ${hashOf(namespace, each.name, each.command, each.args, each.startupProbe, each.readinessProbe, each.livenessProbe)}`,
  /** All of a container but its mounts, to which admission adds. */
  container: (namespace: string | undefined, { volumeMounts: _mounts, ...rest }: core.Container): string =>
    `container ${hashOf(namespace, rest)}`,
};

export function setImportedFacts(world: World, facts: ReadonlyMap<string, boolean>): void {
  const table = world.table(IMPORTED_FACTS);
  table.trim(0);
  for (const [key, worked] of [[FACTS.cluster, true] as const, ...facts]) table.set(key, worked);
}

export function isImported(world: World): boolean {
  return world.table(IMPORTED_FACTS).size > 0;
}

/** Undefined if the import did not see it. */
export function workedThere(world: World, fact: string): boolean | undefined {
  return world.table(IMPORTED_FACTS).get(fact);
}

/**
 * How a container of an imported workload fares. It is not run, since the values and files that it needs are not here.
 * Undefined for any other container.
 */
export function importedOutcome(
  world: World,
  namespace: string | undefined,
  container: core.Container,
): 'works' | 'fails' | undefined {
  if (!isImported(world)) return undefined;
  if (workedThere(world, FACTS.container(namespace, container)) === false) return 'fails';
  const isKnown = workedThere(world, FACTS.program(namespace, container));
  return isKnown || container.env?.some(({ value }) => isDropped(value)) ? 'works' : undefined;
}
