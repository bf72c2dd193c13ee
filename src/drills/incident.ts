import { Random } from '../base/random';
import type { Fault, FaultKind } from './fault';
import { MANIFEST_FAULTS } from './faults/manifest';
import { NODE_FAULTS } from './faults/nodes';
import { SURROUNDING_FAULTS } from './faults/surroundings';
import { type DrillId, SEEDS } from './id';
import { drawBaseline, manifestOf, setUp, type Baseline } from './baseline';

/**
 * In the order in which they strike: a stopped control plane comes last, so that the others have had their effect.
 * Links are out there, so whatever changes what a seed draws needs a new form of id.
 */
export const KINDS: readonly FaultKind[] = [...NODE_FAULTS, ...MANIFEST_FAULTS, ...SURROUNDING_FAULTS];

export interface Incident {
  baseline: Baseline;
  faults: (Fault & { kind: string })[];
  /** The seed of the drill that the debrief offers next. */
  nextSeed: number;
}

export function drawIncident({ level, seed }: DrillId): Incident {
  const random = new Random(seed * 4 + level);
  const baseline = drawBaseline(random, level === 3 ? 4 : 3);
  const chosen: FaultKind[] = [];
  while (chosen.length < level) {
    const claimed = chosen.flatMap(({ claims }) => claims);
    const isFree = (kind: FaultKind): boolean => !kind.claims.some((claim) => claimed.includes(claim));
    chosen.push(random.pick(KINDS.filter((kind) => !chosen.includes(kind) && isFree(kind))));
  }
  const spare = baseline.workers.filter((node) => node !== baseline.reserved.node);
  const faults = KINDS.filter((kind) => chosen.includes(kind)).map(({ name, make }) => {
    const [node = ''] = spare.splice(random.below(spare.length), 1);
    return { kind: name, ...make({ baseline, random, node }) };
  });
  return { baseline, faults, nextSeed: random.below(SEEDS) };
}

/** The current release's manifest, slips and all. */
export function releaseOf({ baseline, faults }: Incident): string {
  const sound = manifestOf(baseline, baseline.versions.current);
  return faults.reduce((text, { slip }) => (slip ? text.replace(slip.right, slip.wrong) : text), sound);
}

/** From a fresh cluster to the incident. Every drill ends with a release, so that having had one is no clue. */
export function historyOf({ baseline, faults }: Incident): string[] {
  const breaks = faults.flatMap((fault) => fault.breaks ?? []);
  // The learner inherits this shell, and its history would be a confession.
  return [setUp(baseline), 'sleep 300', ...breaks, `kubectl apply -f ${baseline.file}`, 'sleep 90', 'history -c'];
}

export function fixOf({ slip, fix = [] }: Fault, { file }: Baseline): string[] {
  return slip ? [`sed -i 's|${slip.wrong}|${slip.right}|' ${file}`, `kubectl apply -f ${file}`] : fix;
}

/** In an order in which no command waits for what a later one repairs. */
export function inRepairOrder<T extends Fault>(faults: T[]): T[] {
  return faults.toReversed();
}
