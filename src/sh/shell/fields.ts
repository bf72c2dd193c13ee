import { checkWordCount } from './braces';
import type { Shell } from './shell';

/**
 * A stretch of an expanded word. Only what an unquoted expansion gave is split into fields,
 * and a `break` is the gap between two elements of `$@` or an array.
 */
export interface Piece {
  text: string;
  kind: 'literal' | 'quoted' | 'expanded' | 'break';
}

export type Context = Exclude<Piece['kind'], 'break'>;

export function fieldSeparators(shell: Shell): string {
  return shell.variables.get('IFS') ?? ' \t\n';
}

/** Matches one separator of fields: white space, or another of `separators` with any white space around it. */
export function separatorPattern(separators: string): RegExp {
  const escape = (text: string): string => text.replace(/[\\\]^-]/g, '\\$&');
  const [blank, other] = [escape(separators.replace(/[^ \t\n]/g, '')), escape(separators.replace(/[ \t\n]/g, ''))];
  return new RegExp(`[${blank}]+(?:([${other}])[${blank}]*)?|([${other}])[${blank}]*`, 'g');
}

export function splitFields(shell: Shell, pieces: Piece[]): Piece[][] {
  const fields: Piece[][] = [];
  let field: Piece[] = [];
  const finish = (evenIfEmpty: boolean): void => {
    if (field.length > 0 || evenIfEmpty) checkWordCount(fields.push(field));
    field = [];
  };
  for (const piece of pieces) {
    if (piece.kind === 'break') finish(false);
    else if (piece.kind !== 'expanded') field.push(piece);
    else {
      let start = 0;
      for (const match of piece.text.matchAll(separatorPattern(fieldSeparators(shell)))) {
        if (match.index > start) field.push({ ...piece, text: piece.text.slice(start, match.index) });
        finish((match[1] ?? match[2]) !== undefined);
        start = match.index + match[0].length;
      }
      if (start < piece.text.length) field.push({ ...piece, text: piece.text.slice(start) });
    }
  }
  finish(false);
  return fields;
}
