// SVG neither wraps nor cuts text, so it is fitted to its box first.

export const FONT_SIZE = 12;

/** In ems, rounded up from Arial, which the picture is set in. */
const WIDTHS: [characters: string, regular: number, bold: number][] = [
  ["ijl'|", 0.23, 0.28],
  [' ft.,:;!/I[]', 0.28, 0.34],
  ['r-()·', 0.34, 0.39],
  ['cksvxyzJ', 0.5, 0.56],
  ['0123456789ae_', 0.56, 0.56],
  ['bdghnopquL', 0.56, 0.62],
  ['=+<>FTZ', 0.62, 0.62],
  ['ABEKPSVXY', 0.67, 0.73],
  ['CDGHNOQRUw', 0.78, 0.78],
  ['mM', 0.84, 0.89],
];
const WIDTH_OF = new Map(WIDTHS.flatMap(([characters, ...ems]) => Array.from(characters, (each) => [each, ems])));
const WIDEST = 1.05;

export function textWidth(text: string, bold = false): number {
  let ems = 0;
  for (const character of text) ems += WIDTH_OF.get(character)?.[Number(bold)] ?? WIDEST * character.length;
  return ems * FONT_SIZE;
}

/** The first of the wordings that fits, or else the start of the last. */
export function fit(wordings: string[], width: number, bold = false): string {
  const fitting = wordings.find((text) => textWidth(text, bold) <= width);
  if (fitting !== undefined) return fitting;
  let kept = '';
  for (const character of wordings.at(-1) ?? '') {
    if (textWidth(`${kept}${character}…`, bold) > width) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

/** A node's name. Its end is what tells it from the others, so it loses its start, at a dash if that will do. */
export function fitEnd(name: string, width: number, bold = false): string {
  const backwards = (text: string): string => Array.from(text).reverse().join('');
  const ends = Array.from(name.matchAll(/-(?=.{4})/g), ({ index }) => `…${name.slice(index + 1)}`);
  const fitting = [name, ...ends].find((text) => textWidth(text, bold) <= width);
  return fitting ?? backwards(fit([backwards(name)], width, bold));
}

/** Breaks the first of the wordings that fits into at most `count` lines, or else cuts the last one short. */
export function wrap(wordings: string[], width: number, count: number): string[] {
  const attempts = wordings.map((text) => breakLines(text, width));
  const whole = attempts.find((lines) => lines.length <= count && lines.every((line) => textWidth(line) <= width));
  if (whole) return whole;
  const lines = attempts.at(-1) ?? [];
  return lines
    .slice(0, count)
    .map((line, index) => fit([index < count - 1 ? line : lines.slice(index).join(' ')], width));
}

function breakLines(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
