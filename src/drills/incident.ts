import { Random } from '../base/random';
import type { Fault, FaultKind } from './fault';
import { MANIFEST_FAULTS } from './faults/manifest';
import { NODE_FAULTS } from './faults/nodes';
import { SURROUNDING_FAULTS } from './faults/surroundings';
import { type DrillId, SEEDS } from './id';
import { drawSite, manifestOf, setUp, type Site } from './site';

/**
 * In the order in which they strike: a stopped control plane comes last, so that the others have had their effect.
 * Links are out there, so whatever changes what a seed draws needs a new form of id.
 */
export const KINDS: readonly FaultKind[] = [...NODE_FAULTS, ...MANIFEST_FAULTS, ...SURROUNDING_FAULTS];

export interface Incident {
  site: Site;
  faults: (Fault & { kind: string })[];
  /** The seed of the drill that the debrief offers next. */
  nextSeed: number;
}

export function drawIncident({ level, seed }: DrillId): Incident {
  const random = new Random(seed * 4 + level);
  const site = drawSite(random, level === 3 ? 4 : 3);
  const chosen: FaultKind[] = [];
  while (chosen.length < level) {
    const claimed = chosen.flatMap(({ claims }) => claims);
    const isFree = (kind: FaultKind): boolean => !kind.claims.some((claim) => claimed.includes(claim));
    chosen.push(random.pick(KINDS.filter((kind) => !chosen.includes(kind) && isFree(kind))));
  }
  const spare = site.workers.filter((node) => node !== site.reserved.node);
  const faults = KINDS.filter((kind) => chosen.includes(kind)).map(({ name, make }) => {
    const [node = ''] = spare.splice(random.below(spare.length), 1);
    return { kind: name, ...make({ site, random, node }) };
  });
  return { site, faults, nextSeed: random.below(SEEDS) };
}

/** The current release's manifest, slips and all. */
export function releaseOf({ site, faults }: Incident): string {
  const sound = manifestOf(site, site.versions.current);
  return faults.reduce((text, { slip }) => (slip ? text.replace(slip.right, slip.wrong) : text), sound);
}

/** From a fresh cluster to the incident. Every drill ends with a release, so that having had one is no clue. */
export function historyOf({ site, faults }: Incident): string[] {
  const breaks = faults.flatMap((fault) => fault.breaks ?? []);
  // The learner inherits this shell, and its history would be a confession.
  return [setUp(site), 'sleep 300', ...breaks, `kubectl apply -f ${site.file}`, 'sleep 90', 'history -c'];
}

export function fixOf({ slip, fix = [] }: Fault, { file }: Site): string[] {
  return slip ? [`sed -i 's|${slip.wrong}|${slip.right}|' ${file}`, `kubectl apply -f ${file}`] : fix;
}

/** In an order in which no command waits for what a later one repairs. */
export function inRepairOrder<T extends Fault>(faults: T[]): T[] {
  return faults.toReversed();
}
