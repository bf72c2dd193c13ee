import { checkLength } from '../errors';
import { interpretEscapes, quoteWithBackslashes } from './escapes';
import { strftime } from './time';

const DIRECTIVE = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?(?:\(([^)]*)\)|[hlL]*)([^]?)/g;
const RADIX: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };

function exponential(value: number, digits: number): string {
  return value.toExponential(digits).replace(/e([-+])(\d)$/, (_, sign: string, digit: string) => `e${sign}0${digit}`);
}

const MOST_DIGITS = 100;

function formatFloat(value: number, letter: string, precision = 6): string {
  const digits = Math.min(precision, MOST_DIGITS - 1);
  if (letter === 'e') return exponential(value, digits);
  if (letter === 'f') {
    // C rounds an exact half to the even digit, and JavaScript rounds it up.
    const exact = value.toFixed(MOST_DIGITS).replace(/0+$/, '');
    const isHalfAboveEven = exact.length - exact.indexOf('.') === digits + 2 && /[02468]\.?5$/.test(exact);
    return isHalfAboveEven ? exact.replace(/\.?5$/, '') : value.toFixed(digits);
  }
  const rounded = Number(value.toPrecision(digits || 1));
  const isPlain = rounded === 0 || (rounded >= 1e-4 && rounded < 10 ** (digits || 1));
  return isPlain ? String(rounded) : exponential(rounded, Math.max(0, digits - 1)).replace(/\.?0*e/, 'e');
}

/** What `printf` prints, and what it complains of on the way. */
export function printf(format: string, args: readonly string[], now: number): { text: string; errors: string[] } {
  const errors: string[] = [];
  let [text, used] = ['', 0];
  const next = (): string => args[used++] ?? '';
  const integer = (arg: string): bigint => {
    if (/^["']/.test(arg)) return BigInt(arg.codePointAt(1) ?? 0);
    const [read = '', sign, digits = '0'] = /^\s*([-+]?)(0[xX][\da-fA-F]+|0[0-7]*|\d+)/.exec(arg) ?? [];
    if (read !== arg) errors.push(`${arg}: invalid number`);
    return BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
  };
  const number = (letter: string, precision: number | undefined): [isNegative: boolean, digits: string] => {
    const [arg, radix] = [next(), RADIX[letter]];
    if (radix) {
      const value = 'di'.includes(letter) ? integer(arg) : BigInt.asUintN(64, integer(arg));
      return [value < 0n, (value < 0n ? -value : value).toString(radix).padStart(precision ?? 0, '0')];
    }
    if (Number.isNaN(Number(arg))) errors.push(`${arg}: invalid number`);
    const value = parseFloat(arg) || 0;
    return [value < 0, formatFloat(Math.abs(value), letter.toLowerCase(), precision)];
  };

  do {
    let start = 0;
    for (const match of format.matchAll(DIRECTIVE)) {
      const [whole, flags = '', widthText, precisionText, timeFormat, letter = ''] = match;
      text += interpretEscapes(format.slice(start, match.index), 'format').text;
      start = match.index + whole.length;
      const width = widthText === '*' ? Number(integer(next())) : Number(widthText);
      const precision =
        precisionText === undefined ? undefined : Number(precisionText === '*' ? next() : precisionText);
      checkLength(text.length + Math.abs(width) + (precision ?? 0), 'one word');
      const padsRight = flags.includes('-') || width < 0;
      let field: string;
      if (letter === '%') field = '%';
      else if (letter === 's') field = next().slice(0, precision);
      else if (letter === 'c') field = next().charAt(0);
      else if (letter === 'q') field = quoteWithBackslashes(next());
      else if (letter === 'b') field = interpretEscapes(next().replace(/\\([1-7])/g, '\\0$1'), 'echo').text;
      else if (letter === 'T' && timeFormat !== undefined) {
        const seconds = Number(next() || -1);
        field = strftime(timeFormat, seconds < 0 ? now : seconds * 1000);
      } else if (/[diuoxXfFeEgG]/.test(letter)) {
        const [isNegative, digits] = number(letter, precision);
        const base = flags.includes('#') ? (letter === 'o' ? '0' : /x/i.test(letter) ? '0x' : '') : '';
        const prefix = (isNegative ? '-' : (/[+]/.exec(flags) ?? / /.exec(flags) ?? [''])[0]) + base;
        field = prefix + digits.padStart(flags.includes('0') && !padsRight ? width - prefix.length : 0, '0');
        if (/[XEG]/.test(letter)) field = field.toUpperCase();
      } else {
        errors.push(letter ? `\`${letter}': invalid format character` : "`%': missing format character");
        return { text, errors };
      }
      text += padsRight ? field.padEnd(Math.abs(width)) : field.padStart(width);
    }
    checkLength((text += interpretEscapes(format.slice(start), 'format').text).length, 'one word');
  } while (used > 0 && used < args.length);
  return { text, errors };
}
