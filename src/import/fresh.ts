// An import into a cluster of its own.

import type { ApiReader } from '../cluster/api/types';
import { emptyWorld } from '../cluster/bootstrap/create';
import { keyOf, type DaemonSet } from '../cluster/types';
import type { WorldSnapshot } from '../cluster/world';
import type { ImportReport } from '../protocol/import';
import { Headless } from '../workstation/headless';
import { Dump, type Progress } from './dump';
import { load, SETTLING } from './load';
import { reportOf } from './report';

/** Reading takes about this share of the time. */
const READING = 0.6;

export interface Imported {
  world: WorldSnapshot;
  report: ImportReport;
  /** The DaemonSet to show first, as `namespace/name`. */
  shown?: string;
}

/** The one that misses the most nodes, of those that want any. The provider's own come last. */
function mostTelling(api: ApiReader): string | undefined {
  const isIdle = ({ status }: DaemonSet): number => Number(status.desiredNumberScheduled === 0);
  const isSystem = ({ metadata }: DaemonSet): number => Number(metadata.namespace === 'kube-system');
  const [first] = api
    .list('DaemonSet')
    .sort((a, b) => isIdle(a) - isIdle(b) || isSystem(a) - isSystem(b) || a.status.numberReady - b.status.numberReady);
  return first && keyOf(first);
}

export async function importCluster(text: string, progress: Progress = () => {}): Promise<Imported> {
  const dump = await Dump.read(text, (share) => progress(share * READING));
  let steps = 0;
  // Each Pod takes a step or two, and the lab gives way every ten.
  const expected = dump.all().length / 5;
  const lab = await Headless.restore(emptyWorld(), undefined, () =>
    progress(READING + (1 - READING) * Math.min(steps++ / expected, 0.95)),
  );
  const { api } = lab.cluster;
  load(lab.cluster, dump);
  await lab.advance(SETTLING);
  return { world: lab.cluster.world.snapshot(), report: reportOf(api, dump), shown: mostTelling(api) };
}
