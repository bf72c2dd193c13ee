import { z } from 'zod/mini';
import { fromBase64, toBase64 } from '../../base/base64url';
import { LIMITS } from '../../base/limits';
import type { WorldSnapshot } from '../../cluster/world';
import type { Progress } from '../../protocol/progress';
import type { SharedState } from '../../protocol/sharing';
import { NotDownloaded, REOPEN_LINK } from '../downloaded';
import type { Picked } from '../moment';
import { storedProgress, Unopenable } from '../stored';
import { abridged, ABRIDGEMENTS, shareable } from './abridge';
import { mix } from './choices';
import { differenceOf } from './difference';
import { FORMATS, MAIN_PRESET, presetOf, primedFor } from './primers';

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

const VERSION = FORMATS.length;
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
  changes: z.unknown(),
});

function checkOf(bytes: Uint8Array, version: number): number[] {
  const hash = bytes.reduce(mix, version);
  return Array.from({ length: CHECK_BYTES }, (_, index) => (hash >>> (8 * index)) & 0xff);
}

export function payloadOf({ world: { now, random, tables }, ...rest }: Link, base: Tables): string {
  return JSON.stringify({ ...rest, now, random, changes: differenceOf(base, tables) });
}

/** Leaves out the past until the text fits in `room` characters. Failing that, it may take up to the limit. */
export async function encodeLink(link: Link, room: number): Promise<SharedState | null> {
  const format = FORMATS[VERSION - 1]!;
  const preset = presetOf(link.world, format);
  const { compressor, base } = await primedFor(format, preset);
  let tables = shareable(link.world.tables, base);
  const leftOut = new Set<string>();
  const attempt = (characters: number): SharedState | undefined => {
    const text = payloadOf({ ...link, world: { ...link.world, tables } }, base);
    const mostBytes = Math.floor(((characters - `${VERSION}.`.length) * 3) / 4) - CHECK_BYTES - 5;
    const compressed = text.length <= LIMITS.linkExpandedCharacters && compressor.compress(text, mostBytes);
    if (!compressed) return undefined;
    const bytes = Uint8Array.from([preset, ...compressed]);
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
  const format = FORMATS[version - 1]!;
  try {
    const all = fromBase64(data);
    const bytes = all.subarray(CHECK_BYTES);
    if (checkOf(bytes, version).some((byte, index) => byte !== all[index])) throw new Error('checksum');
    const preset = format.presets ? bytes[0]! : MAIN_PRESET;
    if (preset !== MAIN_PRESET && !format.presets?.has(preset)) throw Unopenable.newer('link');
    const { compressor, base } = await primedFor(format, preset);
    const text = compressor.expand(bytes.subarray(format.presets ? 1 : 0), LIMITS.linkExpandedCharacters);
    const { now, random, changes, ...rest } = payload.parse(JSON.parse(text));
    return { ...rest, world: { now, random, tables: shareable(format.withDifference(base, changes), base) } };
  } catch (error) {
    if (error instanceof NotDownloaded) throw new NotDownloaded(error.cause, REOPEN_LINK);
    throw error instanceof RangeError ? oversized : Unopenable.damaged('link', error);
  }
}
