import { describeRune, unquote } from '../../cluster/go-format';
import { KubectlError } from '../errors';

export class JsonPathError extends KubectlError {}

/** One step of an expression, which maps the values found so far to new ones. */
export type Step =
  | { type: 'literal'; value: string | number | boolean }
  | { type: 'field'; name: string }
  | { type: 'identifier'; name: string }
  | { type: 'wildcard' }
  | { type: 'recursive' }
  | { type: 'slice'; start?: number; end?: number; step?: number; single: boolean }
  | { type: 'union'; members: Step[][] }
  | { type: 'filter'; left: Step[]; operator?: string; right: Step[] };

const FIELD = /(?:\\[^]?|[^ \t\r\n.,[\]$@{}\\])*/y;
const WORD = /[^ \t\r\n.,[\]$@{}]*/y;
const NUMBER = /[-+]?[\d.]*/y;
const NAME_START = /[\p{L}\p{Nd}_]/u;
const DEEPEST = 20;

class Parser {
  private at = 0;

  constructor(
    private readonly input: string,
    private readonly depth: number,
  ) {
    if (depth > DEEPEST) throw new JsonPathError(`the lab reads expressions nested up to ${DEEPEST} deep`);
  }

  template(): Step[][] {
    const parts: Step[][] = [];
    while (this.at < this.input.length) {
      const value = this.take(/[^{]*/y);
      parts.push(value ? [{ type: 'literal', value }] : this.action());
    }
    return parts;
  }

  private action(): Step[] {
    const steps: Step[] = [];
    for (this.at++; !this.skip('}');) steps.push(...this.steps(steps.at(-1)));
    return steps;
  }

  private steps(previous: Step | undefined): Step[] {
    if (this.skip('[?(')) return [this.filter()];
    if (this.skip('..')) {
      if (previous?.type === 'recursive') throw new JsonPathError('invalid multiple recursive descent');
      return NAME_START.test(this.input[this.at] ?? '')
        ? [{ type: 'recursive' }, this.field()]
        : [{ type: 'recursive' }];
    }
    if (this.skip(' ') || this.skip('@') || this.skip('$')) return [];
    if (this.skip('[')) return this.brackets();
    if (this.skip('.')) return [this.field()];
    const [next = '\n'] = this.input.slice(this.at, this.at + 2);
    if (next === '\n' || next === '\r') throw new JsonPathError('unclosed action');
    if (next === '"' || next === "'") return [this.quoted(next)];
    if (/[-+\d]/.test(next)) {
      const text = this.take(NUMBER);
      if (Number.isNaN(Number(text))) throw new JsonPathError(`cannot parse number ${text}`);
      return [{ type: 'literal', value: Number(text) }];
    }
    if (!NAME_START.test(next)) throw new JsonPathError(`unrecognized character in action: ${describeRune(next)}`);
    const name = this.take(WORD);
    return [
      name === 'true' || name === 'false' ? { type: 'literal', value: name === 'true' } : { type: 'identifier', name },
    ];
  }

  private field(): Step {
    const name = this.take(FIELD);
    return name === '*' ? { type: 'wildcard' } : { type: 'field', name: name.replaceAll('\\', '') };
  }

  private quoted(mark: string): Step {
    const text = this.take(new RegExp(`${mark}[^\\n]*?(?<!\\\\)${mark}`, 'y'));
    if (!text) throw new JsonPathError('unterminated quoted string');
    const value = unquote(text);
    if (value === undefined) throw new JsonPathError(`unquote string ${text} error invalid syntax`);
    return { type: 'literal', value };
  }

  private brackets(): Step[] {
    const text = this.take(/[^\]\n]*/y);
    if (!this.skip(']')) throw new JsonPathError('unterminated array');
    if (text.includes(','))
      return [{ type: 'union', members: text.split(',').map((member) => this.nested(`[${member.trim()}]`)) }];
    const key = /^'([^']*)'$/.exec(text);
    if (key) return this.nested(`.${key[1]}`);
    const bounds = text === '*' ? ['', ''] : text.split(':');
    if (bounds.length > 3 || !bounds.every((bound) => /^-?\d*$/.test(bound)))
      throw new JsonPathError(`invalid array index ${text}`);
    if (bounds.includes('-')) throw new JsonPathError('array index - is not a number');
    const [start, end, step] = bounds.map((bound) => (bound === '' ? undefined : Number(bound)));
    return [{ type: 'slice', start, end, step, single: bounds.length === 1 }];
  }

  private filter(): Step {
    // A bracket inside the first quoted string does not end the filter.
    const text = this.take(/[^)\n'"]*(?:(['"])[^\n]*?(?<!\\)\1[^)\n]*)?/y);
    if (!this.skip(')')) throw new JsonPathError('unterminated filter');
    if (!this.skip(']')) throw new JsonPathError('unclosed array expect ]');
    const [, left = text, operator, right = ''] = /^([^!<>=]+)([!<>=]+)(.+)$/.exec(text) ?? [];
    return { type: 'filter', left: this.nested(left), operator, right: this.nested(right) };
  }

  private nested(expression: string): Step[] {
    return new Parser(`{${expression}}`, this.depth + 1).template()[0]!;
  }

  private skip(prefix: string): boolean {
    if (!this.input.startsWith(prefix, this.at)) return false;
    this.at += prefix.length;
    return true;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.input)?.[0] ?? '';
    this.at += text.length;
    return text;
  }
}

/** A template's parts: each `{…}`, and the text between them as a literal. */
export function parseJsonPath(template: string): Step[][] {
  return new Parser(template, 0).template();
}
