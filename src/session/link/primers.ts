// The frozen files that links are written against. Each begins with a fresh cluster, and goes on with samples of links.

import { fromBase64 } from '../../base/base64url';
import { allMachines } from '../../cluster/nodes/machine/state';
import { World, type WorldSnapshot } from '../../cluster/world';
import { downloaded } from '../downloaded';
import { Compressor } from './compressor';
import { withDifference } from './difference';
import { withRowDifference } from './row-difference';

type Tables = WorldSnapshot['tables'];
type Download = () => Promise<{ default: string[] }>;

export interface Format {
  withDifference: (base: Tables, changes: unknown) => Tables;
  /** Of the main preset. */
  primer: Download;
  /** Those of the other presets, by number of nodes. Each is read after the main one. With these, a link names its preset. */
  presets?: ReadonlyMap<number, Download>;
}

export const MAIN_PRESET = 3;

/** By version, from 1. */
export const FORMATS: readonly Format[] = [
  { withDifference: withRowDifference, primer: () => import('./primer-1.json') },
  { withDifference: withRowDifference, primer: () => import('./primer-2.json') },
  {
    withDifference,
    primer: () => import('./primer-3.json'),
    presets: new Map([
      [1, () => import('./primer-3-preset-1.json')],
      [2, () => import('./primer-3-preset-2.json')],
      [10, () => import('./primer-3-preset-10.json')],
      [50, () => import('./primer-3-preset-50.json')],
    ]),
  },
];

export interface Primed {
  compressor: Compressor;
  /** The cluster that links are differences from. */
  base: Tables;
}

/** The preset that a world most likely began as. A wrong guess only makes its link longer. */
export function presetOf(snapshot: WorldSnapshot, { presets }: Format): number {
  const world = new World(snapshot);
  const machines = allMachines(world);
  const firstAdded = machines.find(({ createdAt }) => createdAt > machines[0]!.createdAt);
  const began = firstAdded?.index ?? world.counted('host');
  const fitting = [MAIN_PRESET, ...(presets?.keys() ?? [])].filter((nodes) => nodes <= began);
  return fitting.length > 0 ? Math.max(...fitting) : MAIN_PRESET;
}

const primed = new Map<Download, Primed>();

async function prime(format: Format, download: Download, earlier?: Promise<Primed>): Promise<Primed> {
  const [{ default: lines }, before] = await Promise.all([downloaded(download()), earlier]);
  if (!primed.has(download)) {
    const compressor = new Compressor(fromBase64(lines.join('')), before?.compressor);
    const { changes } = JSON.parse(compressor.primer.split('\n', 1)[0]!) as { changes: unknown };
    primed.set(download, { compressor, base: format.withDifference(before?.base ?? new Map(), changes) });
  }
  return primed.get(download)!;
}

export function primedFor(format: Format, preset: number): Promise<Primed> {
  const main = prime(format, format.primer);
  const download = format.presets?.get(preset);
  return download ? prime(format, download, main) : main;
}
