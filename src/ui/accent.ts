type Colour = number[];

/** The surface that gives text in the accent colour the least contrast, in each theme. */
const GROUNDS = { light: [233, 237, 243], dark: [35, 45, 61] };
const LEAST_CONTRAST = 4.7;

function luminance(colour: Colour): number {
  const [red = 0, green = 0, blue = 0] = colour.map((byte) =>
    byte < 11 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(a: Colour, b: Colour): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** An author's hexadecimal colour, darkened or lightened until text in it is legible. Undefined if it is no colour. */
export function legibleAccent(text: string, theme: 'light' | 'dark'): Colour | undefined {
  const [, digits] = /^#?([\da-f]{6}|[\da-f]{3})$/i.exec(text) ?? [];
  if (!digits) return undefined;
  const pairs = (digits.length === 3 ? digits.replace(/./g, '$&$&') : digits).match(/../g)!;
  const extreme = theme === 'light' ? 0 : 255;
  for (let share = 0; ; share += 0.02) {
    const colour = pairs.map((pair) => Math.round(parseInt(pair, 16) * (1 - share) + extreme * share));
    if (contrast(colour, GROUNDS[theme]) >= LEAST_CONTRAST) return colour;
  }
}
