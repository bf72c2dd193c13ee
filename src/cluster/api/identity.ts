import type { Random } from '../../base/random';

/** Without vowels and look-alike digits, so that no suffix spells a word. */
const NAME_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789';

export function randomSuffix(random: Random): string {
  return random.text(NAME_ALPHABET, 5);
}

export function generateName(prefix: string, random: Random): string {
  return prefix.slice(0, 58) + randomSuffix(random);
}

/** A version 4 UUID. */
export function generateUid(random: Random): string {
  const hex = (digits: number): string =>
    random
      .below(16 ** digits)
      .toString(16)
      .padStart(digits, '0');
  return `${hex(8)}-${hex(4)}-4${hex(3)}-${random.pick('89ab')}${hex(3)}-${hex(6)}${hex(6)}`;
}
