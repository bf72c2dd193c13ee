// Rewords the parsers' errors for a lesson's author, and adds the usual fix.

import { closest, distance } from 'fastest-levenshtein';
import type { YAMLError } from 'yaml';
import type { z } from 'zod';

/** Suggests the name that `typed` is probably a typo of, or else lists all the names. */
export function suggest(typed: string, names: string[]): string {
  if (names.length === 0) return '';
  const nearest = closest(typed, names);
  const isSlip = distance(typed.toLowerCase(), nearest.toLowerCase()) <= Math.min(2, nearest.length / 2);
  return isSlip ? `: did you mean "${nearest}"?` : `: choose from ${names.join(', ')}`;
}

const EXPECTED: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, with "- " before each item',
  object: 'settings, written as "name: value"',
  record: 'settings, written as "name: value"',
};

function wrongType(expected: string, input: unknown): string {
  const wanted = `must be ${EXPECTED[expected] ?? expected}`;
  if (expected !== 'string') return wanted;
  if (Array.isArray(input)) return `${wanted}, and not a list: put it in quotes if it starts with "["`;
  if (typeof input === 'object') return `${wanted}: put it in quotes if it holds ": " or starts with "{"`;
  return `${wanted}: put it in quotes`;
}

export function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  if (issue.input === null) return 'has no value: give it one, or remove it';
  switch (issue.code) {
    case 'invalid_type':
      return wrongType(issue.expected, issue.input);
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'invalid_key':
      return issue.issues[0]?.message;
    case 'too_small':
      if (issue.origin === 'string') return 'is empty';
      return issue.origin === 'array' ? `needs at least ${issue.minimum}` : `must be at least ${issue.minimum}`;
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return issue.keys.map((key) => `there is no setting "${key}"${suggest(key, known)}`).join('; ');
    }
    default:
      return undefined;
  }
}

const QUOTE_COLON = 'if the text holds ": ", put it in quotes; otherwise check the indentation';
const CURES: Partial<Record<YAMLError['code'], string>> = {
  BAD_SCALAR_START: 'put the text in quotes',
  BAD_DQ_ESCAPE: 'use single quotes, in which a backslash is plain text',
  BLOCK_AS_IMPLICIT_KEY: QUOTE_COLON,
  MULTILINE_IMPLICIT_KEY: 'check the indentation, and that a space follows each colon',
  TAG_RESOLVE_FAILED: 'put text that starts with "!" in quotes',
  UNEXPECTED_TOKEN: 'if the text starts with a quote or a bracket, put all of it in quotes',
};

export function wordYamlError({ code, message }: YAMLError, line: string): string {
  if (line.startsWith('```')) return 'remove this line of backticks: it is not YAML';
  if (code === 'MULTIPLE_DOCS') return 'settings are one YAML document: remove this `---`';
  return CURES[code] ? `${message} (${CURES[code]})` : message;
}
