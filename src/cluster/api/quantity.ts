export type QuantityFormat = 'DecimalSI' | 'BinarySI' | 'DecimalExponent';

const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const NANO = 1_000_000_000n;
const LARGEST_BINARY = (2n ** 63n - 1n) * NANO;
/** Exponents are capped here, since a larger power of ten would be slow to compute. */
const LARGEST_EXPONENT = 300;

export class QuantityError extends Error {}

interface Amount {
  nanos: bigint;
  format: QuantityFormat;
}

function read(text: string): Amount {
  const parts = /^([+-]?)(\d*)(?:\.(\d*))?([eEinumkKMGTP]*[-+]?\d*)$/.exec(text);
  if (!parts || text === '')
    throw new QuantityError(
      "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
    );
  const [, sign, whole = '', fraction = '', suffix = ''] = parts;
  const binary = Math.max(0, BINARY_SUFFIXES.indexOf(suffix));
  const decimal = DECIMAL_SUFFIXES.indexOf(suffix);
  const format = binary ? 'BinarySI' : decimal >= 0 ? 'DecimalSI' : 'DecimalExponent';
  const exponent = binary ? 0 : decimal >= 0 ? decimal * 3 - 9 : Number(/^[eE]([-+]?\d+)$/.exec(suffix)?.[1]);
  if (!(Math.abs(exponent) <= LARGEST_EXPONENT)) throw new QuantityError("unable to parse quantity's suffix");
  if (whole.length + fraction.length > LARGEST_EXPONENT)
    throw new QuantityError('unable to parse numeric part of quantity');

  const digits = BigInt(whole + fraction) * 1024n ** BigInt(binary);
  const shift = exponent + 9 - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  // What is finer than a nano-unit rounds up, so that a request never becomes zero.
  let nanos = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  if (binary && nanos > LARGEST_BINARY) nanos = LARGEST_BINARY;
  return { nanos: sign === '-' ? -nanos : nanos, format };
}

function write({ nanos, format }: Amount): string {
  if (nanos === 0n) return '0';
  const binary = format === 'BinarySI' && nanos % NANO === 0n && (nanos < 0n ? -nanos : nanos) >= 1024n * NANO;
  const [base, suffixes] = binary ? [1024n, BINARY_SUFFIXES] : [1000n, DECIMAL_SUFFIXES];
  let digits = binary ? nanos / NANO : nanos;
  let steps = 0;
  for (; digits % base === 0n && (format === 'DecimalExponent' || steps < suffixes.length - 1); steps++) digits /= base;
  if (format !== 'DecimalExponent') return `${digits}${suffixes[steps]}`;
  return steps === 3 ? `${digits}` : `${digits}e${steps * 3 - 9}`;
}

/** In base units: cores or bytes. Throws `QuantityError`. */
export function parseQuantity(text: string | number): number {
  return Number(`${read(String(text)).nanos}e-9`);
}

export function formatQuantity(value: number, format: QuantityFormat): string {
  const whole = Math.trunc(value);
  // Rounding to six places removes the floating-point error in sums of millicores.
  return write({ nanos: BigInt(whole) * NANO + BigInt(Math.round((value - whole) * 1e6)) * 1000n, format });
}

/** As the API server stores it: `0.5` is `500m`, and `1024Mi` is `1Gi`. Throws `QuantityError`. */
export function canonicalQuantity(text: string): string {
  return write(read(text));
}

/** The exact sum, in the format of the first term that is not zero. */
export function addQuantities(a: string, b: string): string {
  const [first, second] = [read(a), read(b)];
  return write({ nanos: first.nanos + second.nanos, format: (first.nanos ? first : second).format });
}
