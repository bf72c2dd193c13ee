import { strFromU8, strToU8 } from 'fflate';
import { z } from 'zod/mini';
import { LIMITS } from '../../base/limits';
import type { WorldSnapshot } from '../../cluster/world';
import type { Progress } from '../../protocol/progress';
import type { SharedState } from '../../protocol/sharing';
import type { Picked } from '../moment';
import { storedProgress, storedRows, Unopenable } from '../stored';
import { abridged, ABRIDGEMENTS, shareable } from './abridge';
import { mix } from './choices';
import { Compressor } from './compressor';
import { differenceOf, withDifference } from './difference';

export interface Link {
  lesson: string;
  world: WorldSnapshot;
  step?: string;
  followed?: string;
  picked?: Picked;
  /** The step's fault had been set up, so its task can be judged. */
  begun?: boolean;
  paused?: boolean;
  /** Only in a link to resume from. */
  progress?: Progress;
}

type Tables = WorldSnapshot['tables'];

/** One for each version of the format, from 1. The versions differ in nothing else. */
const PRIMERS = [() => import('./primer-1.json'), () => import('./primer-2.json')];
const VERSION = PRIMERS.length;
const CHECK_BYTES = 3;

const payload = z.object({
  lesson: z.string(),
  step: z.optional(z.string()),
  followed: z.optional(z.string()),
  picked: z.optional(z.object({ daemonSet: z.optional(z.string()), deployment: z.optional(z.string()) })),
  begun: z.optional(z.boolean()),
  paused: z.optional(z.boolean()),
  progress: z.optional(storedProgress),
  now: z.number(),
  random: z.number(),
  changes: z.array(z.tuple([z.string(), z.array(z.tuple([z.number(), z.number()])), storedRows])),
});

const fromBase64 = (text: string): Uint8Array => strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
export const toBase64 = (bytes: Uint8Array): string =>
  btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

function checkOf(bytes: Uint8Array, version: number): number[] {
  const hash = bytes.reduce(mix, version);
  return Array.from({ length: CHECK_BYTES }, (_, index) => (hash >>> (8 * index)) & 0xff);
}

interface Primed {
  compressor: Compressor;
  /** The cluster that links are differences from, which is the primer's first line. */
  base: Tables;
}

const primed = new Map<number, Promise<Primed>>();

async function prime(version: number): Promise<Primed> {
  const { default: primer } = await PRIMERS[version - 1]!();
  const compressor = new Compressor(fromBase64(primer.join('')));
  const first = payload.parse(JSON.parse(compressor.primer.slice(0, compressor.primer.indexOf('\n'))));
  return { compressor, base: withDifference(new Map(), first.changes) };
}

function primedFor(version: number): Promise<Primed> {
  if (!primed.has(version)) primed.set(version, prime(version));
  return primed.get(version)!;
}

export function payloadOf({ world: { now, random, tables }, ...rest }: Link, base: Tables): string {
  return JSON.stringify({ ...rest, now, random, changes: differenceOf(base, tables) });
}

/** Leaves out the past until the text fits in `room` characters. Failing that, it may take up to the limit. */
export async function encodeLink(link: Link, room: number): Promise<SharedState | null> {
  const { compressor, base } = await primedFor(VERSION);
  let tables = shareable(link.world.tables, base);
  const leftOut = new Set<string>();
  const attempt = (characters: number): SharedState | undefined => {
    const text = payloadOf({ ...link, world: { ...link.world, tables } }, base);
    const mostBytes = Math.floor(((characters - `${VERSION}.`.length) * 3) / 4) - CHECK_BYTES - 4;
    const bytes = text.length <= LIMITS.linkExpandedCharacters && compressor.compress(text, mostBytes);
    if (!bytes) return undefined;
    return {
      state: `${VERSION}.${toBase64(Uint8Array.from([...checkOf(bytes, VERSION), ...bytes]))}`,
      step: link.step,
      leftOut: [...leftOut],
    };
  };
  let shared = attempt(room);
  for (const abridgement of ABRIDGEMENTS) {
    if (shared) break;
    tables = abridged(tables, base, abridgement);
    leftOut.add(abridgement.leavesOut);
    shared = attempt(room);
  }
  return shared ?? attempt(LIMITS.linkCharacters) ?? null;
}

export async function decodeLink(state: string): Promise<Link> {
  const oversized = new Unopenable('link', 'holds more than the lab accepts');
  if (state.length > LIMITS.linkCharacters) throw oversized;
  const [, digits, data = ''] = /^(\d+)\.([\w-]*)/.exec(state) ?? [];
  const version = Number(digits);
  if (version > VERSION) throw Unopenable.newer('link');
  if (!version) throw Unopenable.damaged('link', new Error('no version'));
  const { compressor, base } = await primedFor(version);
  try {
    const all = fromBase64(data);
    const bytes = all.subarray(CHECK_BYTES);
    if (checkOf(bytes, version).some((byte, index) => byte !== all[index])) throw new Error('checksum');
    const text = compressor.expand(bytes, LIMITS.linkExpandedCharacters);
    const { now, random, changes, ...rest } = payload.parse(JSON.parse(text));
    return { ...rest, world: { now, random, tables: shareable(withDifference(base, changes), base) } };
  } catch (error) {
    throw error instanceof RangeError ? oversized : Unopenable.damaged('link', error);
  }
}
