import { isObject, own } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { formatValue, goType, quote, sortedEntries } from '../../../cluster/go-format';
import { CallError, FUNCTIONS, isTrue } from './functions';
import { lineAndColumn, TemplateError } from './lex';
import type { Operand, Pipeline, Template, TemplateNode } from './parse';

type Control = Extract<TemplateNode, { body: unknown }>;
type Jump = 'break' | 'continue' | undefined;

class Run {
  text = '';
  private readonly variables: { name: string; value: unknown }[];
  private steps = 0;
  /** Characters made so far, printed or not. */
  private characters = 0;

  constructor(
    private readonly source: string,
    data: unknown,
    private readonly allowMissingKeys: boolean,
  ) {
    this.variables = [{ name: '$', value: data }];
  }

  list(nodes: TemplateNode[], dot: unknown): Jump {
    this.spend();
    for (const node of nodes) {
      if (node.type === 'text') this.text += this.spend(node.text);
      else if (node.type === 'action') {
        const value = this.pipeline(node.pipeline, dot);
        if (node.pipeline.variables.length === 0)
          this.text += this.spend(value == null ? '<no value>' : formatValue(value));
      } else {
        const jump = 'body' in node ? this.control(node, dot) : node.type;
        if (jump) return jump;
      }
    }
    return undefined;
  }

  private spend(text = ''): string {
    this.characters += text.length;
    if (++this.steps <= LIMITS.templateSteps && this.characters <= LIMITS.outputCharacters) return text;
    this.text = '';
    throw new TemplateError('the template does more work than the lab allows');
  }

  private control(node: Control, dot: unknown): Jump {
    const declared = this.variables.length;
    const value = this.pipeline(node.pipeline, dot);
    let jump: Jump;
    if (!isTrue(value)) jump = this.list(node.otherwise, dot);
    else if (node.type === 'range') this.range(node, value);
    else jump = this.list(node.body, node.type === 'with' ? value : dot);
    this.variables.length = declared;
    return jump;
  }

  private range({ pipeline, body }: Control, value: unknown): void {
    const declared = this.variables.length;
    const turn = (key: unknown, item: unknown): boolean => {
      pipeline.variables.toReversed().forEach((name, i) => this.assign(name, i === 0 ? item : key));
      const jump = this.list(body, item);
      this.variables.length = declared;
      return jump !== 'break';
    };
    if (Array.isArray(value)) value.every((item, i) => turn(i, item));
    else if (isObject(value)) sortedEntries(value).every(([key, item]) => turn(key, item));
    else if (Number.isInteger(value)) for (let i = 0; i < (value as number) && turn(i, i);) i++;
    else throw this.error(pipeline.commands.at(-1)!.slice(-1), `range can't iterate over ${formatValue(value)}`);
  }

  private assign(name: string, value: unknown): void {
    const variable = this.variables.findLast((entry) => entry.name === name);
    if (variable) variable.value = value;
    else this.variables.push({ name, value });
  }

  private pipeline({ variables, assigns, commands }: Pipeline, dot: unknown): unknown {
    const [value] = commands.reduce((piped: unknown[], command) => [this.command(command, dot, piped)], []);
    for (const name of variables) {
      if (assigns) this.assign(name, value);
      else this.variables.push({ name, value });
    }
    return value;
  }

  /** `piped` holds the result of the stage before, if there is one. */
  private command(command: Operand[], dot: unknown, piped: unknown[]): unknown {
    const [first, ...operands] = command as [Operand, ...Operand[]];
    this.spend();
    if (first.type !== 'function') {
      if (operands.length + piped.length === 0) return this.operand(first, dot);
      const field = first.type === 'path' ? first.fields.at(-1) : undefined;
      const problem = field
        ? `${field} is not a method but has arguments`
        : `can't give argument to non-function ${first.text}`;
      throw this.error([first], problem);
    }

    const name = first.text;
    const {
      arity: [least, most],
      call,
    } = FUNCTIONS.get(name)!;
    const count = operands.length + piped.length;
    if (count < least || count > most)
      throw this.error(
        [first],
        `wrong number of args for ${name}: want ${most > least ? 'at least ' : ''}${least} got ${count}`,
      );
    const args: unknown[] = [];
    for (const operand of operands) {
      args.push(this.operand(operand, dot));
      if ((name === 'and' || name === 'or') && isTrue(args.at(-1)) === (name === 'or')) return args.at(-1);
    }
    try {
      const result = call([...args, ...piped]);
      return typeof result === 'string' ? this.spend(result) : result;
    } catch (error) {
      throw error instanceof CallError ? this.error(command, `error calling ${name}: ${error.message}`) : error;
    }
  }

  private operand(operand: Operand, dot: unknown): unknown {
    if (operand.type === 'literal') return operand.value;
    if (operand.type === 'function') return this.command([operand], dot, []);
    let value = operand.pipeline ? this.pipeline(operand.pipeline, dot) : dot;
    if (operand.variable) value = this.variables.findLast(({ name }) => name === operand.variable)?.value;
    for (const [i, field] of operand.fields.entries()) {
      if (value === undefined && this.allowMissingKeys) return undefined;
      if (value == null) throw this.error([operand], `nil pointer evaluating interface {}.${field}`);
      if (!isObject(value))
        throw this.error(
          [operand],
          `can't evaluate field ${field} in type ${i === 0 && operand.variable ? goType(value) : 'interface {}'}`,
        );
      value = own(value, field);
      if (value === undefined && !this.allowMissingKeys)
        throw this.error([operand], `map has no entry for key ${quote(field)}`);
    }
    return value;
  }

  private error(operands: Operand[], message: string): TemplateError {
    const place = lineAndColumn(this.source, operands[0]!.at).join(':');
    const text = operands.map((operand) => operand.text).join(' ');
    return new TemplateError(`template: output:${place}: executing "output" at <${text}>: ${message}`);
  }
}

/** Gives what was printed before any error, as Go writes it while it goes. */
export function runTemplate(
  template: Template,
  data: unknown,
  allowMissingKeys = true,
): { text: string; error?: TemplateError } {
  const run = new Run(template.source, data, allowMissingKeys);
  try {
    run.list(template.nodes, data);
    return { text: run.text };
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    return { text: run.text, error };
  }
}
