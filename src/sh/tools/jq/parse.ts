import type { Json } from '../../../base/json';
import { CommandError, notSimulated } from '../../errors';

/** Each variable of `as $name` or `as {key: $name}`, with the keys that lead to its value. */
export type Pattern = [name: string, path: (string | number)[]][];

export type Filter =
  | { type: 'identity' }
  | { type: 'literal'; value: Json }
  | { type: 'string'; parts: (string | Filter)[]; format: string }
  | { type: 'variable'; name: string }
  | { type: 'index'; target: Filter; key: Filter }
  | { type: 'iterate'; target: Filter }
  | { type: 'array'; body: Filter }
  | { type: 'object'; entries: [Filter, Filter][] }
  | { type: 'binary'; operator: string; left: Filter; right: Filter }
  | { type: 'if'; condition: Filter; yes: Filter; no: Filter }
  | { type: 'try'; body: Filter; handler: Filter }
  | { type: 'bind'; source: Filter; pattern: Pattern; body: Filter }
  | { type: 'reduce'; source: Filter; pattern: Pattern; start: Filter; update: Filter }
  | { type: 'define'; name: string; parameters: string[]; body: Filter; rest: Filter }
  | { type: 'call'; name: string; args: Filter[] };

const IDENTITY: Filter = { type: 'identity' };
const literal = (value: Json): Filter => ({ type: 'literal', value });
const call = (name: string, ...args: Filter[]): Filter => ({ type: 'call', name, args });
const field = (key: Filter, target: Filter = IDENTITY): Filter => ({ type: 'index', target, key });
const object = (entries: [Filter, Filter][]): Filter => ({ type: 'object', entries });

/** Loosest first. */
const LEVELS = ['|', ',', '//', '= |= += -= *= /= %= //=', 'or', 'and', '== != < <= > >=', '+ -', '* / %'].map(
  (operators) => operators.split(' '),
);
const [PIPES, WITHOUT_COMMAS] = [0, 2];
const TOKEN = /(?:\s|#.*)*([.$@]?[A-Za-z_]\w*|\d+\.?\d*(?:e[-+]?\d+)?|\.\.|\/\/=?|[-+*/%|=!<>]=|\S|$)/y;
const STRING_PART = /(?:[^"\\]|\\[^(])+/y;
const CONSTANTS = new Map<string, Json>([
  ['null', null],
  ['true', true],
  ['false', false],
]);

class Parser {
  private at = 0;

  constructor(private readonly source: string) {}

  program(): Filter {
    const filter = this.peek() === '' ? IDENTITY : this.binary(PIPES);
    this.expect('');
    return filter;
  }

  private peek(): string {
    TOKEN.lastIndex = this.at;
    return TOKEN.exec(this.source)![1]!;
  }

  private next(): string {
    const token = this.peek();
    this.at = TOKEN.lastIndex;
    return token;
  }

  private accept(token: string): boolean {
    return this.peek() === token && this.next() === token;
  }

  private expect(token: string): void {
    if (!this.accept(token)) this.fail(this.peek());
  }

  private fail(token: string): never {
    const where = `at <top-level>, line 1:\n${this.source}\njq: 1 compile error`;
    throw new CommandError(`error: syntax error, unexpected ${token ? `'${token}'` : 'end of file'} ${where}`, 3);
  }

  private until(closer: string): Filter {
    const filter = this.binary(PIPES);
    this.expect(closer);
    return filter;
  }

  private list<T>(separator: string, closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.accept(closer)) {
      items.push(item());
      if (this.peek() !== closer) this.expect(separator);
    }
    return items;
  }

  private binary(level: number): Filter {
    const operators = LEVELS[level];
    if (!operators) return this.binding();
    let left = this.binary(level + 1);
    while (operators.includes(this.peek()))
      left = { type: 'binary', operator: this.next(), left, right: this.binary(level + 1) };
    return left;
  }

  private binding(): Filter {
    const source = this.postfix();
    if (!this.accept('as')) return source;
    const pattern = this.pattern([]);
    this.expect('|');
    return { type: 'bind', source, pattern, body: this.binary(PIPES) };
  }

  private pattern(path: (string | number)[]): Pattern {
    const token = this.next();
    let position = 0;
    if (token === '[') return this.list(',', ']', () => this.pattern([...path, position++])).flat();
    if (token !== '{') return /^\$\w/.test(token) ? [[token, path]] : this.fail(token);
    return this.list(',', '}', (): Pattern => {
      const key = this.next();
      return this.accept(':') ? this.pattern([...path, key]) : [[key, [...path, key.slice(1)]]];
    }).flat();
  }

  private postfix(): Filter {
    let target = this.primary();
    for (;;) {
      if (/^\.[A-Za-z_]/.test(this.peek())) target = field(literal(this.next().slice(1)), target);
      else if (this.accept('.')) target = this.accept('"') ? field(this.string(), target) : target;
      else if (this.accept('?')) target = { type: 'try', body: target, handler: call('empty') };
      else if (this.accept('[')) target = this.subscript(target);
      else break;
    }
    return target;
  }

  private subscript(target: Filter): Filter {
    if (this.accept(']')) return { type: 'iterate', target };
    const start = this.peek() === ':' ? literal(null) : this.binary(PIPES);
    if (this.accept(']')) return field(start, target);
    this.expect(':');
    const end = this.accept(']') ? literal(null) : this.until(']');
    return field(
      object([
        [literal('start'), start],
        [literal('end'), end],
      ]),
      target,
    );
  }

  private primary(): Filter {
    if (/^\.(?!\.)/.test(this.peek())) return IDENTITY;
    const token = this.next();
    if (CONSTANTS.has(token)) return literal(CONSTANTS.get(token)!);
    if (/^\d/.test(token)) return literal(Number(token));
    if (/^\$\w/.test(token)) return { type: 'variable', name: token };
    if (/^@\w/.test(token)) return this.accept('"') ? this.string(token) : call(token);
    switch (token) {
      case '..':
        return call('recurse');
      case '"':
        return this.string();
      case '(':
        return this.until(')');
      case '[':
        return { type: 'array', body: this.accept(']') ? call('empty') : this.until(']') };
      case '{':
        return object(this.list(',', '}', () => this.entry()));
      case '-':
        return { type: 'binary', operator: '-', left: literal(0), right: this.postfix() };
      case 'if':
        return this.conditional();
      case 'try':
        return { type: 'try', body: this.postfix(), handler: this.accept('catch') ? this.postfix() : call('empty') };
      case 'reduce':
        return this.reduction();
      case 'def':
        return this.definition();
      case 'foreach':
      case 'import':
      case 'label':
        throw notSimulated(token);
    }
    if (!/^(?!(?:then|elif|else|end|as|and|or|catch)$)[A-Za-z_]/.test(token)) this.fail(token);
    return call(token, ...(this.accept('(') ? this.list(';', ')', () => this.binary(PIPES)) : []));
  }

  private string(format = '@text'): Filter {
    const parts: (string | Filter)[] = [];
    while (this.source[this.at] !== '"') {
      STRING_PART.lastIndex = this.at;
      const text = STRING_PART.exec(this.source)?.[0];
      if (text === undefined && !this.source.startsWith('\\(', this.at)) this.fail('');
      this.at += text?.length ?? 2;
      parts.push(text === undefined ? this.until(')') : this.unescape(text));
    }
    this.at++;
    return { type: 'string', parts, format };
  }

  private unescape(text: string): string {
    return text.replace(/\\(?:u[\da-f]{4}|.)/gis, (escape) =>
      /^\\(["\\/bfnrt]|u.+)$/.test(escape) ? (JSON.parse(`"${escape}"`) as string) : this.fail(escape),
    );
  }

  private entry(): [Filter, Filter] {
    const token = this.next();
    if (/^\$\w/.test(token)) return [literal(token.slice(1)), { type: 'variable', name: token }];
    if (!/^[A-Za-z_"(]/.test(token)) this.fail(token);
    const key = token === '"' ? this.string() : token === '(' ? this.until(')') : literal(token);
    if (!this.accept(':')) return [key, field(key)];
    let value = this.binary(WITHOUT_COMMAS);
    while (this.accept('|')) value = { type: 'binary', operator: '|', left: value, right: this.binary(WITHOUT_COMMAS) };
    return [key, value];
  }

  private conditional(): Filter {
    const [condition, yes] = [this.until('then'), this.binary(PIPES)];
    if (this.accept('elif')) return { type: 'if', condition, yes, no: this.conditional() };
    const no = this.accept('else') ? this.binary(PIPES) : IDENTITY;
    this.expect('end');
    return { type: 'if', condition, yes, no };
  }

  private reduction(): Filter {
    const source = this.postfix();
    this.expect('as');
    const pattern = this.pattern([]);
    this.expect('(');
    return { type: 'reduce', source, pattern, start: this.until(';'), update: this.until(')') };
  }

  private definition(): Filter {
    const name = this.next();
    const parameters = this.accept('(') ? this.list(';', ')', () => this.next()) : [];
    this.expect(':');
    let body = this.until(';');
    // `$name` as a parameter is short for a filter `name`, bound to `$name`.
    for (const parameter of parameters.toReversed())
      if (parameter.startsWith('$'))
        body = { type: 'bind', source: call(parameter.slice(1)), pattern: [[parameter, []]], body };
    const names = parameters.map((parameter) => parameter.replace('$', ''));
    return { type: 'define', name, parameters: names, body, rest: this.binary(PIPES) };
  }
}

export function parseFilter(source: string): Filter {
  return new Parser(source).program();
}
