// Frozen with link format 1.

import { CERTAIN, type Coder } from './range-coder';

const SLOTS = 1 << 18;
/** A chance is the average of about this many latest outcomes, and is kept finer than it is used. */
const MEMORY = 1000;
const FINE = 256;
const LONGEST_NUMBER = 48;

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x2c1b3c6d) + 0x297a2d39;
  return mixed ^ (mixed >>> 15);
}

/** Codes yes-or-no choices and numbers, and learns how likely each is in its context. A decoder ignores what is given. */
export class Choices {
  constructor(
    public coder: Coder,
    private readonly chances = new Int32Array(SLOTS).fill((CERTAIN * FINE) / 2),
    private readonly counts = new Uint16Array(SLOTS),
  ) {}

  fork(coder: Coder): Choices {
    return new Choices(coder, this.chances.slice(), this.counts.slice());
  }

  flag(context: number, given: boolean): boolean {
    const slot = mix(context, 1) & (SLOTS - 1);
    const chance = this.chances[slot]!;
    const bit = this.coder.code(Math.min(CERTAIN - 2, Math.max(2, Math.floor(chance / FINE))), given);
    const count = this.counts[slot]!;
    this.chances[slot] = chance + Math.trunc(((bit ? CERTAIN * FINE : 0) - chance) / (count + 1.5));
    if (count < MEMORY) this.counts[slot] = count + 1;
    return bit;
  }

  /** `count` bits, of which only the first `learnt` are expected to show a pattern. */
  bits(context: number, count: number, given: number, learnt = count): number {
    let value = 0;
    for (let place = 0; place < count; place++) {
      const one = Math.floor(given / 2 ** (count - 1 - place)) % 2 === 1;
      const bit = place < learnt ? this.flag(mix(context, value + 2 ** place), one) : this.coder.code(CERTAIN / 2, one);
      value = value * 2 + Number(bit);
    }
    return value;
  }

  natural(context: number, given: number): number {
    const length = this.bits(context, 6, (given + 1).toString(2).length - 1);
    if (length > LONGEST_NUMBER) throw new Error('A number is too long.');
    return 2 ** length - 1 + this.bits(mix(context, -1 - length), length, given + 1 - 2 ** length, 3);
  }

  integer(context: number, given: number): number {
    const negative = this.flag(mix(context, 64), given < 0);
    const size = this.natural(mix(context, negative ? 65 : 66), Math.abs(given));
    return negative ? -size : size;
  }
}
