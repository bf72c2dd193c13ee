import { byText, isObject, put, type Json, type JsonObject } from '../json';
import { LIMITS } from '../limits';
import { Budget, YamlError, YamlLimitError } from './cursor';
import { Parser, type YamlNode } from './parser';
import { resolvePlain } from './scalars';
import { Scanner } from './scanner';

/** A long string weighs as much as many values, so that aliases cannot multiply it without bound. */
const CHARACTERS_A_VALUE = 16;

/** One YAML document as the JSON that kubectl makes of it. Throws `YamlError` or `YamlLimitError`. */
export function yamlToJson(text: string, budget = new Budget(), resolve = resolvePlain): Json {
  const control = text.search(/[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/);
  if (control >= 0)
    throw new YamlError('control characters are not allowed', text.slice(0, control).split('\n').length - 1, 0);
  return new Expansion(budget, resolve).value(new Parser(new Scanner(text, budget)).document());
}

class Expansion {
  private readonly open: YamlNode[] = [];

  constructor(
    private readonly budget: Budget,
    private readonly resolve: typeof resolvePlain,
  ) {}

  value(node: YamlNode): Json {
    this.budget.spend(1 + (node.type === 'scalar' ? Math.floor(node.text.length / CHARACTERS_A_VALUE) : 0));
    if (node.type === 'scalar') return scalarValue(node, this.resolve);
    if (node.type === 'alias') {
      const target = node.target.node;
      if (!target || this.open.includes(target))
        throw new YamlError(`anchor '${node.name}' value contains itself`, node.line, 0);
      return this.value(target);
    }
    if (this.open.push(node) > LIMITS.yamlDepth)
      throw new YamlLimitError(`nests deeper than ${LIMITS.yamlDepth} levels`);
    const value = node.type === 'sequence' ? node.items.map((item) => this.value(item)) : this.mapping(node.pairs);
    this.open.pop();
    return value;
  }

  /** The last of two equal keys wins, also when it comes from a merge. */
  private mapping(pairs: [YamlNode, YamlNode][]): JsonObject {
    const object: JsonObject = {};
    for (const [keyNode, valueNode] of pairs) {
      const key = this.value(keyNode);
      if (typeof key === 'object' && key) throw new YamlError(`invalid map key: ${goSyntax(key)}`, keyNode.line, 0);
      const value = this.value(valueNode);
      if (key === null)
        throw conversionError(
          `unsupported map key of type: %!s(<nil>), key: <nil>, value: ${value === null ? '<nil>' : goSyntax(value)}`,
          keyNode,
        );
      if (key !== '<<' || keyNode.type !== 'scalar' || !keyNode.plain) put(object, String(key), value);
      else
        for (const merged of valueNode.type === 'sequence' ? [value].flat().reverse() : [value]) {
          if (!isObject(merged))
            throw new YamlError('map merge requires map or sequence of maps as the value', keyNode.line, 0);
          for (const [name, field] of Object.entries(merged)) put(object, name, field);
        }
    }
    return object;
  }
}

function scalarValue(node: YamlNode & { type: 'scalar' }, resolve: typeof resolvePlain): Json {
  const { text, tag, line } = node;
  if (tag === '!!binary') {
    try {
      return new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
    } catch {
      throw new YamlError('!!binary value contains invalid base64 data', line, 0);
    }
  }
  if (tag ? !/^!!(int|float|bool|null)$/.test(tag) : !node.plain) return text;
  const value = resolve(text);
  if (typeof value === 'number' && !Number.isFinite(value))
    throw conversionError(
      `json: unsupported value: ${Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf'}`,
      node,
    );
  const found = tagOf(value);
  if (tag && tag !== found && !(tag === '!!float' && found === '!!int'))
    throw new YamlError(`cannot decode ${found} \`${text}\` as a ${tag}`, line, 0);
  return value;
}

function tagOf(value: Json): string {
  if (typeof value === 'number') return Number.isInteger(value) ? '!!int' : '!!float';
  return value === null ? '!!null' : typeof value === 'boolean' ? '!!bool' : '!!str';
}

/** Good YAML that JSON cannot hold, whose message lacks the `yaml:` prefix. */
function conversionError(problem: string, node: YamlNode): YamlError {
  return Object.assign(new YamlError(problem, node.line, 0), { message: problem });
}

/** A value as Go's `%#v` prints it, which is what an unrendered `{{ template }}` turns into. */
function goSyntax(value: Json): string {
  if (value === null) return 'interface {}(nil)';
  if (Array.isArray(value)) return `[]interface {}{${value.map(goSyntax).join(', ')}}`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => byText(a, b));
  return `map[interface {}]interface {}{${fields.map(([key, field]) => `${JSON.stringify(key)}:${goSyntax(field)}`).join(', ')}}`;
}
