export const test = (pattern: string, text: string): boolean => new RegExp(pattern, 'm').test(text);

interface Tests {
  equals?: string;
  /** Each must match. */
  matches?: string | string[];
  lacks?: string;
}

export function fits(text: string, { equals, matches = [], lacks }: Tests): boolean {
  if (equals !== undefined && text !== equals) return false;
  return [matches].flat().every((pattern) => test(pattern, text)) && (lacks === undefined || !test(lacks, text));
}
