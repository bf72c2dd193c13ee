import { isObject, type JsonObject } from '../../base/json';
import { yamlString } from './yaml-string';

// The `yaml` package cannot match go-yaml's key order, quoting and folding, so this writes the text itself.

const LONGEST_SIMPLE_KEY = 128;

/** go-yaml's order: runs of digits compare as numbers, and letters come after everything else. */
function byNaturalOrder(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [x, y] = [a[at], b[at]];
  if (x === undefined || y === undefined) return a.length - b.length;
  const letters = Number(/\p{L}/u.test(x)) - Number(/\p{L}/u.test(y));
  if (letters !== 0) return letters;
  const [m, n] = [a, b].map((key) => /^\d*/.exec(key.slice(at))![0]) as [string, string];
  const lead = (x === '0' || y === '0') && /[1-9]0*$/.test(a.slice(0, at)) ? '1' : '';
  return Number(lead + m) - Number(lead + n) || m.length - n.length || (x < y ? -1 : 1);
}

function keysOf(object: JsonObject): string[] {
  return Object.keys(object).filter((key) => object[key] !== undefined);
}

function isBlock(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : isObject(value) && keysOf(value).length > 0;
}

/** A value that starts at `column`, with its final newline. Its further lines are indented by `indent`. */
function node(value: unknown, indent: number, column: number): string {
  const margin = ' '.repeat(indent);
  if (typeof value === 'string') return yamlString(value, { indent: indent || 2, column });
  if (Array.isArray(value))
    return value.map((item) => `- ${node(item, indent + 2, indent + 2)}`).join(margin) || '[]\n';
  if (!isObject(value)) return `${JSON.stringify(value ?? null)}\n`;
  const keys = keysOf(value).sort(byNaturalOrder);
  return keys.map((key) => entry(key, value[key], indent)).join(margin) || '{}\n';
}

function entry(key: string, value: unknown, indent: number): string {
  const inner = indent + 2;
  if (key.length > LONGEST_SIMPLE_KEY || /[\n\r\x85\u2028\u2029]/.test(key))
    return `? ${node(key, inner, inner)}${' '.repeat(indent)}: ${node(value, inner, inner)}`;
  const label = yamlString(key).slice(0, -1);
  if (!isBlock(value)) return `${label}: ${node(value, inner, indent + label.length + 2)}`;
  const nested = Array.isArray(value) ? indent : inner;
  return `${label}:\n${' '.repeat(nested)}${node(value, nested, nested)}`;
}

/** YAML as kubectl prints it. */
export function toYaml(value: unknown): string {
  return node(value, 0, 0);
}
