import { LIMITS } from '../../../base/limits';
import { quote, unquote } from '../../../cluster/go-format';
import { NotSimulatedError } from '../../errors';
import { FUNCTIONS, LACKING } from './functions';
import { lex, syntaxError, TemplateError, type Chunk, type Token } from './lex';

export { TemplateError };

/** `text` and `at` are what an error shows of it. */
export type Operand = { text: string; at: number } & (
  | { type: 'literal'; value: unknown }
  | { type: 'function' }
  /** Fields of a variable, of a pipeline in brackets, or else of the dot. */
  | { type: 'path'; variable?: string; pipeline?: Pipeline; fields: string[] }
);

export interface Pipeline {
  variables: string[];
  /** `=` changes the variables, where `:=` declares them. */
  assigns: boolean;
  commands: Operand[][];
}

export type TemplateNode =
  | { type: 'text'; text: string }
  | { type: 'action'; pipeline: Pipeline }
  | { type: 'break' | 'continue' }
  | { type: 'if' | 'with' | 'range'; pipeline: Pipeline; body: TemplateNode[]; otherwise: TemplateNode[] };

export interface Template {
  source: string;
  nodes: TemplateNode[];
}

const CONSTANTS = new Map(Object.entries({ true: true, false: false, nil: undefined }));

class Parser {
  private readonly chunks: Chunk[];
  /** What is left of the current action, last first. */
  private tokens: Token[] = [];
  private at = 0;
  private variables = ['$'];
  private depth = 0;
  private loops = 0;

  constructor(private readonly source: string) {
    this.chunks = lex(source).reverse();
  }

  template(): Template {
    const { nodes, stop } = this.list();
    if (stop) throw this.error(`unexpected {{${stop}}}`);
    return { source: this.source, nodes };
  }

  private list(): { nodes: TemplateNode[]; stop?: 'end' | 'else' } {
    const nodes: TemplateNode[] = [];
    for (let chunk = this.chunks.pop(); chunk !== undefined; chunk = this.chunks.pop()) {
      if (typeof chunk === 'string') {
        nodes.push({ type: 'text', text: chunk });
        continue;
      }
      this.tokens = chunk.tokens.toReversed();
      this.at = chunk.at;
      if (this.skip('else')) return { nodes, stop: 'else' };
      if (this.skip('end')) {
        this.expectNothing('end');
        return { nodes, stop: 'end' };
      }
      nodes.push(this.action());
    }
    return { nodes };
  }

  private action(): TemplateNode {
    for (const type of ['if', 'with', 'range'] as const) if (this.skip(type)) return this.control(type);
    for (const type of ['break', 'continue'] as const) {
      if (!this.skip(type)) continue;
      this.expectNothing(`{{${type}}}`);
      if (this.loops === 0) throw this.error(`{{${type}}} outside {{range}}`);
      return { type };
    }
    return { type: 'action', pipeline: this.wholePipeline('command') };
  }

  private control(type: 'if' | 'with' | 'range'): TemplateNode {
    const declared = this.variables.length;
    const pipeline = this.wholePipeline(type);
    this.enter();
    if (type === 'range') this.loops++;
    let { nodes: body, stop } = this.list();
    if (type === 'range') this.loops--;
    let otherwise: TemplateNode[] = [];
    if (stop === 'else' && type !== 'range' && this.skip(type)) [otherwise, stop] = [[this.control(type)], 'end'];
    else if (stop === 'else') {
      this.expectNothing('else');
      ({ nodes: otherwise, stop } = this.list());
    }
    if (stop !== 'end')
      throw stop ? this.error('expected end; found {{else}}') : syntaxError(this.source, Infinity, 'unexpected EOF');
    this.depth--;
    this.variables.length = declared;
    return { type, pipeline, body, otherwise };
  }

  private wholePipeline(context: string): Pipeline {
    const pipeline = this.pipeline(context);
    if (this.skip(')')) throw this.error('unexpected right paren');
    return pipeline;
  }

  private pipeline(context: string): Pipeline {
    const head = this.tokens.slice(-4).reverse();
    const count = context === 'range' && head[1]?.text === ',' ? 2 : 1;
    const names = head.filter((token, i) => i < count * 2 && i % 2 === 0 && token.type === 'variable');
    const operator = head[count * 2 - 1]?.text;
    const declares = names.length === count && (operator === ':=' || operator === '=');
    const variables = declares ? names.map((token) => token.text) : [];
    this.tokens.length -= variables.length * 2;
    this.variables.push(...variables);

    const commands: Operand[][] = [];
    do {
      const operands: Operand[] = [];
      while (!['|', ')', undefined].includes(this.tokens.at(-1)?.text))
        operands.push(this.operand(operands.length ? 'operand' : context));
      if (operands.length === 0 && this.tokens.at(-1)?.text === '|') throw this.error(`unexpected "|" in ${context}`);
      if (operands.length > 0) commands.push(operands);
    } while (this.skip('|'));
    if (commands.length === 0) throw this.error(`missing value for ${context}`);
    const stuck = commands.findIndex(([first], i) => i > 0 && (first!.type === 'literal' || first!.text === '.'));
    if (stuck > 0) throw this.error(`non executable command in pipeline stage ${stuck + 1}`);
    return { variables, assigns: operator === '=', commands };
  }

  private operand(context: string): Operand {
    const { type, text, at } = this.tokens.pop()!;
    if (type === 'string' || type === 'number') return { type: 'literal', value: this.literal(text), text, at };
    if (type === 'word') {
      if (CONSTANTS.has(text)) return { type: 'literal', value: CONSTANTS.get(text), text, at };
      if (LACKING.includes(text)) throw new NotSimulatedError(`"${text}" in a Go template`);
      if (!FUNCTIONS.has(text)) throw this.error(`function ${quote(text)} not defined`);
      return { type: 'function', text, at };
    }
    if (type === 'symbol' && text !== '(') throw this.error(`unexpected ${quote(text)} in ${context}`);
    if (type === 'variable' && !this.variables.includes(text)) throw this.error(`undefined variable ${quote(text)}`);

    const { pipeline, end } = text === '(' ? this.bracketed() : { pipeline: undefined, end: at + text.length };
    const chain: Token[] = [];
    while (this.tokens.at(-1)?.attached && this.tokens.at(-1)?.type === 'field') chain.push(this.tokens.pop()!);
    const fields = [...(type === 'field' && text !== '.' ? [text] : []), ...chain.map((token) => token.text)];
    return {
      type: 'path',
      variable: type === 'variable' ? text : undefined,
      pipeline,
      fields: fields.map((field) => field.slice(1)),
      text: this.source.slice(at, end) + chain.map((token) => token.text).join(''),
      at: chain[0]?.at ?? at,
    };
  }

  private bracketed(): { pipeline: Pipeline; end: number } {
    this.enter();
    const pipeline = this.pipeline('parenthesized pipeline');
    this.depth--;
    const close = this.tokens.pop();
    if (!close) throw this.error('unclosed left paren');
    return { pipeline, end: close.at + 1 };
  }

  private literal(text: string): string | number {
    if (text.startsWith('`')) return text.slice(1, -1);
    if (!/^["']/.test(text)) return Number(text);
    const value = unquote(text);
    if (value === undefined) throw this.error('invalid syntax');
    if (text.startsWith('"')) return value;
    if (Array.from(value).length !== 1) throw this.error(`malformed character constant: ${text}`);
    return value.codePointAt(0)!;
  }

  private enter(): void {
    if (++this.depth > LIMITS.templateDepth) throw this.error('the template nests deeper than the lab allows');
  }

  private skip(text: string): boolean {
    return this.tokens.at(-1)?.text === text && this.tokens.pop() !== undefined;
  }

  private expectNothing(context: string): void {
    const extra = this.tokens.at(-1);
    if (extra) throw this.error(`unexpected ${quote(extra.text)} in ${context}`);
  }

  private error(message: string): TemplateError {
    return syntaxError(this.source, this.at, message);
  }
}

/** Go's text/template, without named templates. Throws `TemplateError`. */
export function parseTemplate(source: string): Template {
  return new Parser(source).template();
}
