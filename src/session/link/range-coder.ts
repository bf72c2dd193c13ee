// Binary arithmetic coding, in integers alone so that every browser gets the same bytes. Frozen with link format 1.

/** Chances are out of this. */
export const CERTAIN = 1 << 16;

/** One interface for both directions, so that one model drives them alike. A decoder ignores `bit`. */
export interface Coder {
  code(chanceOfOne: number, bit: boolean): boolean;
}

abstract class Range implements Coder {
  protected low = 0;
  protected high = 0xffffffff;

  code(chanceOfOne: number, given: boolean): boolean {
    const middle = this.low + Math.floor(((this.high - this.low) * chanceOfOne) / CERTAIN);
    const bit = this.choose(middle, given);
    if (bit) this.high = middle;
    else this.low = middle + 1;
    while (this.low >>> 24 === this.high >>> 24) {
      this.shift(this.low >>> 24);
      this.low = (this.low << 8) >>> 0;
      this.high = ((this.high << 8) | 0xff) >>> 0;
    }
    return bit;
  }

  protected abstract choose(middle: number, given: boolean): boolean;
  protected abstract shift(settled: number): void;
}

export class Encoder extends Range {
  readonly bytes: number[] = [];

  /** The decoder reads zeros past the end, so one byte inside the range is enough. */
  finish(): Uint8Array {
    return Uint8Array.from([...this.bytes, (this.low >>> 24) + 1]);
  }

  protected choose(_: number, given: boolean): boolean {
    return given;
  }

  protected shift(settled: number): void {
    this.bytes.push(settled);
  }
}

export class Decoder extends Range {
  private value = 0;
  private read = 0;

  constructor(private readonly bytes: Uint8Array) {
    super();
    while (this.read < 4) this.shift();
  }

  protected choose(middle: number): boolean {
    return this.value <= middle;
  }

  protected shift(): void {
    if (this.read > this.bytes.length + 4) throw new Error('The data ends early.');
    this.value = ((this.value << 8) | (this.bytes[this.read++] ?? 0)) >>> 0;
  }
}
