// Frozen with link format 1.

import { Choices, mix } from './choices';
import type { Coder } from './range-coder';
import { KINDS, type Token } from './tokens';
import { Values } from './values';

/** How many earlier tokens each predictor looks at. */
const ORDERS = [200, 64, 24, 12, 6, 4, 2, 1];
const SLOTS = 1 << 19;
/** A slot holds its context's hash, the last two shapes that followed, and how often in a row the last has. */
const [CHECK, LAST, FORMER, STREAK, FIELDS] = [0, 1, 2, 3, 4];
const MULTIPLIER = 0x01000193;
const POWERS = ORDERS.map((order) => Array.from({ length: order }).reduce<number>((n) => Math.imul(n, MULTIPLIER), 1));
const CONTEXT = { guess: 1, known: 2, rank: 3, letter: 4 };

// A shape is a word, a kind of value or the end. Zero is none.
const END = 1;
const FIRST_KIND = 2;
const FIRST_WORD = FIRST_KIND + KINDS.length;

/** Predicts each token from what followed the same tokens before. Values count only by kind, so they break no pattern. */
export class Model {
  private choices: Choices;
  private values = new Values();
  private slots = new Int32Array(SLOTS * FIELDS);
  private words: string[] = [];
  private shapes = new Map<string, number>();
  /** Every shape, with those that were last missed first. */
  private missed = Array.from({ length: FIRST_WORD - 1 }, (_, index) => index + 1);
  private past: number[] = [];
  private hashes = ORDERS.map(() => 0);

  constructor(coder: Coder) {
    this.choices = new Choices(coder);
  }

  /** A copy that knows all that this one has learnt. */
  fork(coder: Coder): Model {
    return Object.assign(Object.create(Model.prototype) as Model, {
      choices: this.choices.fork(coder),
      values: this.values.fork(),
      slots: this.slots.slice(),
      words: [...this.words],
      shapes: new Map(this.shapes),
      missed: [...this.missed],
      past: this.past.slice(-ORDERS[0]!),
      hashes: [...this.hashes],
    });
  }

  /** Undefined is the end of the text. A decoder ignores `given`. */
  code(given: Token | undefined): Token | undefined {
    const word = typeof given === 'string' ? given : '';
    const value = typeof given === 'object' ? given : undefined;
    const wanted = value ? FIRST_KIND + value.kind : given === undefined ? END : (this.shapes.get(word) ?? -1);
    const contexts = this.hashes.map(mix);
    const shape = this.guess(contexts, wanted) || this.name(wanted, word);
    this.learn(contexts, shape);
    if (shape === END) return undefined;
    if (shape >= FIRST_WORD) return this.words[shape - FIRST_WORD];
    const kind = shape - FIRST_KIND;
    const places = [contexts[1]!, contexts[3]!, contexts[6]!];
    return { kind, value: this.values.code(this.choices, kind, places, value?.value ?? 0) };
  }

  private guess(contexts: number[], wanted: number): number {
    const { slots } = this;
    const tried: number[] = [];
    for (let order = 0; order < contexts.length; order++) {
      const at = (contexts[order]! & (SLOTS - 1)) * FIELDS;
      if (slots[at + CHECK] !== contexts[order]) continue;
      const standing = slots[at + STREAK]! * 2 + Number(slots[at + FORMER] === 0);
      for (let field = LAST; field <= FORMER; field++) {
        const shape = slots[at + field]!;
        if (shape === 0 || tried.includes(shape)) continue;
        const situation = ((standing * 8 + order) * 3 + field) * 3 + Math.min(tried.length, 2);
        if (this.choices.flag(mix(mix(CONTEXT.guess, situation), this.doubt(contexts, shape)), shape === wanted))
          return shape;
        tried.push(shape);
      }
    }
    return 0;
  }

  /** How sure the shorter contexts are of a shape: the fewer tokens it takes to expect nothing else, the safer. */
  private doubt(contexts: number[], shape: number): number {
    let doubt = 0;
    for (let order = 2; order < contexts.length; order += 2) {
      const at = (contexts[order]! & (SLOTS - 1)) * FIELDS;
      if (this.slots[at + LAST] !== shape || this.slots[at + FORMER] !== 0) doubt++;
    }
    return doubt;
  }

  private name(wanted: number, word: string): number {
    const { choices, missed } = this;
    let shape: number | undefined;
    if (choices.flag(CONTEXT.known, wanted > 0))
      [shape] = missed.splice(choices.natural(CONTEXT.rank, missed.indexOf(wanted)), 1);
    else {
      const spelt = this.spell(word);
      shape = FIRST_WORD + this.words.push(spelt) - 1;
      this.shapes.set(spelt, shape);
    }
    if (shape === undefined) throw new Error('A word is unknown.');
    missed.unshift(shape);
    return shape;
  }

  /** As UTF-8, ended by a zero, which JSON never holds. */
  private spell(word: string): string {
    const given = new TextEncoder().encode(word);
    const bytes: number[] = [];
    for (;;) {
      const byte = this.choices.bits(mix(CONTEXT.letter, bytes.at(-1) ?? 0), 8, given[bytes.length] ?? 0);
      if (byte === 0 && bytes.length > 0)
        return new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(bytes));
      if (bytes.push(byte) > 128) throw new Error('A word is too long.');
    }
  }

  private learn(contexts: number[], shape: number): void {
    const { slots, past, hashes } = this;
    for (let order = 0; order < contexts.length; order++) {
      const at = (contexts[order]! & (SLOTS - 1)) * FIELDS;
      const known = slots[at + CHECK] === contexts[order];
      const repeats = known && slots[at + LAST] === shape;
      if (!repeats) slots[at + FORMER] = known ? slots[at + LAST]! : 0;
      slots[at + STREAK] = repeats ? Math.min(slots[at + STREAK]! + 1, 4) : 0;
      slots[at + CHECK] = contexts[order]!;
      slots[at + LAST] = shape;
      const leaving = past[past.length - ORDERS[order]!] ?? 0;
      hashes[order] = (Math.imul(hashes[order]!, MULTIPLIER) + mix(shape, 0) - Math.imul(leaving, POWERS[order]!)) | 0;
    }
    past.push(mix(shape, 0));
  }
}
