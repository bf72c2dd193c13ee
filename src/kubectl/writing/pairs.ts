import { canonicalQuantity, QuantityError } from '../../cluster/api/quantity';
import { parseLabelSelector, SelectorError } from '../../cluster/api/selectors';
import { quote } from '../../cluster/go-format';
import type { meta } from '../../cluster/types';
import { KubectlError } from '../errors';

export const NO_RESOURCES = 'one or more resources must be specified as <resource> <name> or <resource>/<name>';

/** Splits `TYPE NAME… KEY=VALUE… KEY-…` into the resources and the changes. */
export function splitChanges(
  args: readonly string[],
  noun: string,
  isChange = isPair,
): { resources: string[]; changes: string[] } {
  const first = args.findIndex(isChange);
  const changes = first < 0 ? [] : args.slice(first);
  const stray = changes.find((word) => !isChange(word));
  if (stray !== undefined) throw new KubectlError(`all resources must be specified before ${noun} changes: ${stray}`);
  return { resources: args.slice(0, args.length - changes.length), changes };
}

function isPair(word: string): boolean {
  return /^[^=].*=|.-$/s.test(word);
}

/** Cuts at the first `=`. */
export function splitPair(word: string): [key: string, value: string] {
  const equals = word.indexOf('=');
  return equals < 0 ? [word, ''] : [word.slice(0, equals), word.slice(equals + 1)];
}

/** `a=b,c=d`, as `--labels` and `--selector` take it. */
export function parseLabelList(text: string): Record<string, string> {
  const pairs = text.split(',').map((word) => {
    if (word.split('=').length !== 2) throw new KubectlError(`unexpected label spec: ${word}`);
    if (word.startsWith('=')) throw new KubectlError('unexpected empty label key');
    return splitPair(word);
  });
  return Object.fromEntries(pairs);
}

/** `cpu=100m,memory=64Mi`. */
export function parseResourceList(text: string): Record<string, string> {
  const pairs = text.split(',').map((word) => {
    if (word.split('=').length !== 2)
      throw new KubectlError(`Invalid argument syntax ${word}, expected <resource>=<value>`);
    const [name, amount] = splitPair(word);
    try {
      return [name, canonicalQuantity(amount)] as const;
    } catch (error) {
      throw error instanceof QuantityError ? new KubectlError(error.message) : error;
    }
  });
  return Object.fromEntries(pairs);
}

/** The rule for variable names that kubectl keeps, which is stricter than the server's. */
export function checkVariableName(name: string): void {
  if (/^[-._a-zA-Z][-._a-zA-Z0-9]*$/.test(name)) return;
  throw new KubectlError(
    `${quote(name)} is not a valid key name: a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or '.', and must not start with a digit (e.g. 'my.env-name',  or 'MY_ENV.NAME',  or 'MyEnvName1', regex used for validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')`,
  );
}

/** A number if it looks like one, as Kubernetes reads a port or a budget. */
export function intOrString(text: string): number | string {
  return /^[-+]?\d+$/.test(text) ? Number(text) : text;
}

/** A selector as an object holds it: `a=b` among its labels, and everything else among its expressions. */
export function parseSelectorFlag(text: string): meta.LabelSelector {
  try {
    const { matchLabels = {}, matchExpressions = [] } = parseLabelSelector(text);
    const isEquality = ({ operator, values }: meta.LabelSelectorRequirement): boolean =>
      operator === 'In' && values?.length === 1;
    const equalities = matchExpressions.filter(isEquality).map(({ key, values = [] }) => [key, values.join()] as const);
    return {
      matchLabels: { ...matchLabels, ...Object.fromEntries(equalities) },
      matchExpressions: matchExpressions.filter((term) => !isEquality(term)),
    };
  } catch (error) {
    throw error instanceof SelectorError
      ? new KubectlError(`couldn't parse the selector string ${quote(text)}: ${error.message}`)
      : error;
  }
}

export function parsePort(text: string): number {
  const port = intOrString(text);
  if (typeof port === 'string') throw new KubectlError(`strconv.Atoi: parsing ${quote(text)}: invalid syntax`);
  return port;
}
