import { Model } from './model';
import { Decoder, Encoder } from './range-coder';
import { textOf, tokenise } from './tokens';

function write(model: Model, encoder: Encoder, text: string, mostBytes: number): Uint8Array | undefined {
  for (const token of tokenise(text)) {
    model.code(token);
    if (encoder.bytes.length >= mostBytes) return undefined;
  }
  model.code(undefined);
  return encoder.finish();
}

function read(model: Model, mostCharacters: number): string {
  let text = '';
  for (let token = model.code(undefined); token !== undefined; token = model.code(undefined)) {
    text += textOf(token);
    if (text.length > mostCharacters) throw new RangeError('over the limit');
  }
  return text;
}

export function compressPrimer(text: string): Uint8Array {
  const encoder = new Encoder();
  return write(new Model(encoder), encoder, text, Infinity)!;
}

/**
 * Compresses JSON that resembles a primer. A Day 20 cluster differs from a fresh one by some 80 kB, and must fit in
 * 1.4 kB; deflate needs several times that, since its window is 32 kB and each time or identifier ends a match.
 */
export class Compressor {
  readonly primer: string;
  private readonly primed: Model;

  /** Reading the primer is what trains the model. A primer that `earlier` compressed adds to what that one knows. */
  constructor(primer: Uint8Array, earlier?: Compressor) {
    this.primed = earlier?.primed.fork(new Decoder(primer)) ?? new Model(new Decoder(primer));
    this.primer = read(this.primed, Infinity);
  }

  /** Undefined as soon as it needs more than about `mostBytes`. */
  compress(json: string, mostBytes = Infinity): Uint8Array | undefined {
    const encoder = new Encoder();
    return write(this.primed.fork(encoder), encoder, json, mostBytes);
  }

  /** Throws a RangeError as soon as the text grows past `mostCharacters`. */
  expand(bytes: Uint8Array, mostCharacters: number): string {
    return read(this.primed.fork(new Decoder(bytes)), mostCharacters);
  }
}
