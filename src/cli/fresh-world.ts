import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { createCluster } from '../cluster/bootstrap/create';
import type { WorldSnapshot } from '../cluster/world';
import { readCache, writeCache } from './cache-file';

/**
 * The default cluster just after it has booted. The same code always boots the same cluster, so it is kept beside the
 * command's bundle, whose name holds a hash of the code.
 */
export async function freshWorld(): Promise<WorldSnapshot> {
  // An older V8 cannot read what a newer one has written.
  const path = `${fileURLToPath(import.meta.url)}.cluster-${process.version}.cache`;
  const cached = readCache(path);
  if (cached) return deserialize(cached) as WorldSnapshot;
  const world = (await createCluster()).world.snapshot();
  writeCache(path, serialize(world));
  return world;
}
