// Cuts a cluster's JSON into words and values. Frozen with link format 1, so it shares no code with the engine.

/** A word is its own text. A value is a number, which its kind turns back into text. */
export type Token = string | { kind: number; value: number };

interface Kind {
  pattern: RegExp;
  read(text: string): number | undefined;
  write(value: number): string;
}

const SEED = 20;
const DRAWS = 1 << 17;
const EPOCH = Date.UTC(2026, 0, 20, 9);
const HEX = '0123456789abcdef';
const HASH_DIGITS = '456789bcdf';

/** The cluster's `nth` random number, scaled to below `bound`. */
function draw(nth: number, bound: number): number {
  const state = (SEED + Math.imul(nth, 0x6d2b79f5)) | 0;
  let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
  mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
  return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * bound);
}

function drawText(nth: number, alphabet: string, length: number): string {
  let text = '';
  for (let index = 0; index < length; index++) text += alphabet[draw(nth + index, alphabet.length)];
  return text;
}

function drawUid(nth: number): string {
  const hex = (offset: number, digits: number): string =>
    draw(nth + offset, 16 ** digits)
      .toString(16)
      .padStart(digits, '0');
  return `${hex(0, 8)}-${hex(1, 4)}-4${hex(2, 3)}-${drawText(nth + 3, '89ab', 1)}${hex(4, 3)}-${hex(5, 6)}${hex(6, 6)}`;
}

/** A random identifier costs only its place in the cluster's sequence. `index` gives a number that tells it by its start. */
function drawn(
  pattern: RegExp,
  write: (nth: number) => string,
  index: { ofDraw(nth: number): number; ofText(text: string): number },
): Kind {
  let places: Map<number, number> | undefined;
  function read(text: string): number | undefined {
    if (!places) {
      places = new Map();
      for (let nth = DRAWS; nth > 0; nth--) places.set(index.ofDraw(nth) | 0, nth);
    }
    return places.get(index.ofText(text) | 0);
  }
  return { pattern, read, write };
}

function drawnText(alphabet: string, length: number): Kind {
  const base = alphabet.length;
  const start = Array.from({ length: Math.min(length, 7) }, (_, index) => index);
  return drawn(new RegExp(`^[${alphabet}]{${length}}$`), (nth) => drawText(nth, alphabet, length), {
    ofDraw: (nth) => start.reduce((sum, index) => sum * base + draw(nth + index, base), 0),
    ofText: (text) => start.reduce((sum, index) => sum * base + alphabet.indexOf(text.charAt(index)), 0),
  });
}

const translate = (text: string, from: string, to: string): string =>
  Array.from(text, (character) => to[from.indexOf(character)]).join('');

export const KINDS: readonly Kind[] = [
  {
    pattern: /^\d{4}-.*T.*Z$/,
    read: (text) => (Date.parse(text) - EPOCH) / 1000,
    write: (value) => `${new Date(EPOCH + value * 1000).toISOString().slice(0, 19)}Z`,
  },
  { pattern: /^\d{13}$/, read: (text) => Number(text) - EPOCH, write: (value) => String(value + EPOCH) },
  // The hash of a Pod template.
  {
    pattern: new RegExp(`^(?=.*\\d)(?=.*\\D)[${HASH_DIGITS}]{8,10}$`),
    read: (text) => Number(`1${translate(text, HASH_DIGITS, HEX)}`),
    write: (value) => translate(String(value).slice(1), HEX, HASH_DIGITS),
  },
  { pattern: /^\d{1,2}$/, read: Number, write: String },
  { pattern: /^\d{3,12}$/, read: Number, write: String },
  // An Event's name ends in nanoseconds: whole milliseconds and a little more.
  {
    pattern: /^[\da-f]{16}$/,
    read: (text) =>
      (Number(BigInt(`0x${text}`) / 1_000_000n) - EPOCH) * 1024 + Number(BigInt(`0x${text}`) % 1_000_000n),
    write: (value) => (BigInt(Math.floor(value / 1024) + EPOCH) * 1_000_000n + BigInt(value % 1024)).toString(16),
  },
  drawn(/^[\da-f]{8}-/, drawUid, { ofDraw: (nth) => draw(nth, 2 ** 32), ofText: (text) => parseInt(text, 16) }),
  drawnText(HEX, 64),
  drawnText('bcdfghjklmnpqrstvwxz2456789', 5),
];

const PIECES =
  /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[A-Za-z\d]{1,64}|(?:\\n|[^A-Za-z\d]){1,32}/gu;

function tokenOf(text: string): Token {
  for (const [kind, { pattern, read, write }] of KINDS.entries()) {
    const value = pattern.test(text) ? read(text) : undefined;
    if (value !== undefined && Number.isInteger(value) && Math.abs(value) < 2 ** 46 && write(value) === text)
      return { kind, value };
  }
  return text;
}

export function tokenise(text: string): Token[] {
  const known = new Map<string, Token>();
  return (text.match(PIECES) ?? []).map((piece) => {
    if (!known.has(piece)) known.set(piece, tokenOf(piece));
    return known.get(piece)!;
  });
}

export function textOf(token: Token): string {
  return typeof token === 'string' ? token : KINDS[token.kind]!.write(token.value);
}
