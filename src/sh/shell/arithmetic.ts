import { ShellError } from './control';
import type { Shell } from './shell';
import { elementsOf } from './variables';

const TOKEN = /[A-Za-z_]\w*(?:\[[^\]]*\])?|\d[\w#.]*|<<=|>>=|\*\*|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|\S/g;
const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %', '**'];
const PRECEDENCE = new Map(LEVELS.flatMap((level, index) => level.split(' ').map((name) => [name, index] as const)));
const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;
const MAX_DEPTH = 200;

const truth = (value: boolean): bigint => (value ? 1n : 0n);
const isName = (token = ''): boolean => /^[A-Za-z_]/.test(token);

const OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint> = {
  '||': (a, b) => truth(a !== 0n || b !== 0n),
  '&&': (a, b) => truth(a !== 0n && b !== 0n),
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '&': (a, b) => a & b,
  '==': (a, b) => truth(a === b),
  '!=': (a, b) => truth(a !== b),
  '<': (a, b) => truth(a < b),
  '<=': (a, b) => truth(a <= b),
  '>': (a, b) => truth(a > b),
  '>=': (a, b) => truth(a >= b),
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** (b > 256n ? 256n + (b & 1n) : b),
};

/** Evaluates as it parses, in 64 bits. It reads text, because a variable's value may itself be an expression. */
class Arithmetic {
  private readonly tokens: RegExpExecArray[];
  private position = 0;
  /** Above zero in a branch that is not taken. */
  private skipping = 0;

  constructor(
    private readonly shell: Shell,
    private readonly text: string,
    private depth: number,
  ) {
    this.tokens = [...text.matchAll(TOKEN)];
  }

  evaluate(): bigint {
    if (this.tokens.length === 0) return 0n;
    const value = this.sequence();
    if (this.peek() !== undefined) this.fail('syntax error in expression');
    return value;
  }

  private sequence(): bigint {
    const value = this.assignment();
    return this.accept(',') ? this.sequence() : value;
  }

  private assignment(): bigint {
    const [name = '', operator = ''] = [this.peek(), this.peek(1)];
    if (!isName(name) || !ASSIGNMENT.test(operator)) return this.choice();
    this.position += 2;
    const value = this.assignment();
    return this.store(name, operator === '=' ? value : this.apply(operator.slice(0, -1), this.load(name), value));
  }

  private choice(): bigint {
    const condition = this.binary(0);
    if (!this.accept('?')) return condition;
    const ifTrue = this.skipIf(condition === 0n, () => this.sequence());
    if (!this.accept(':')) this.fail("`:' expected for conditional expression");
    const ifFalse = this.skipIf(condition !== 0n, () => this.assignment());
    return condition ? ifTrue : ifFalse;
  }

  private binary(lowest: number): bigint {
    let left = this.unary();
    for (;;) {
      const operator = this.peek() ?? '';
      const level = PRECEDENCE.get(operator) ?? -1;
      if (level < lowest) return left;
      this.position++;
      const isDecided = operator === '&&' ? left === 0n : operator === '||' && left !== 0n;
      const right = this.skipIf(isDecided, () => this.binary(operator === '**' ? level : level + 1));
      left = this.apply(operator, left, right);
    }
  }

  private unary(): bigint {
    if (++this.depth > MAX_DEPTH) this.fail('expression recursion level exceeded');
    const value = this.operand(this.peek() ?? '');
    this.depth--;
    return value;
  }

  private operand(token: string): bigint {
    if (!/^[-+!~(\w]/.test(token) || token.endsWith('=')) this.fail('syntax error: operand expected');
    this.position++;
    if (token === '-') return -this.unary();
    if (token === '!') return truth(this.unary() === 0n);
    if (token === '~') return ~this.unary();
    if (token === '(') {
      const value = this.sequence();
      return this.accept(')') ? value : this.fail("missing `)'");
    }
    if (/^\d/.test(token)) return this.number(token);
    if (isName(token)) {
      const value = this.load(token);
      if (this.accept('++')) this.store(token, value + 1n);
      else if (this.accept('--')) this.store(token, value - 1n);
      return value;
    }
    const name = this.peek() ?? '';
    if (token === '+' || !isName(name)) return this.unary();
    this.position++;
    return this.store(name, this.load(name) + (token === '++' ? 1n : -1n));
  }

  private number(token: string): bigint {
    if (/^[1-9]\d*$/.test(token)) return BigInt.asIntN(64, BigInt(token));
    const [, prefix = '', digits = ''] = /^(0[xX]|\d+#|0|)(.*)$/.exec(token) ?? [];
    const base = prefix.endsWith('#') ? parseInt(prefix) : prefix === '0' ? 8 : prefix ? 16 : 10;
    let value = 0n;
    for (const digit of digits) {
      const worth = parseInt(digit, 36);
      if (digit === '.') this.fail('syntax error: invalid arithmetic operator', token.slice(token.indexOf('.')));
      if (!(worth < base)) this.fail('value too great for base', token);
      value = BigInt.asIntN(64, value * BigInt(base) + BigInt(worth));
    }
    return value;
  }

  private apply(operator: string, left: bigint, right: bigint): bigint {
    if (this.skipping) return 0n;
    const last = this.peek(-1) + this.rest();
    if (right === 0n && (operator === '/' || operator === '%')) this.fail('division by 0', last);
    if (right < 0n && operator === '**') this.fail('exponent less than 0', last);
    return BigInt.asIntN(64, OPERATIONS[operator]?.(left, right) ?? 0n);
  }

  private place(reference: string): [name: string, key?: string] {
    const [, name = reference, subscript] = /^(\w+)\[(.*)\]$/s.exec(reference) ?? [];
    return subscript === undefined ? [name] : [name, keyOf(this.shell, name, subscript, this.depth)];
  }

  private load(reference: string): bigint {
    if (this.skipping) return 0n;
    const [name, key] = this.place(reference);
    const text = (key === undefined ? this.shell.lookUp(name) : this.shell.variables.get(name, key)) ?? '';
    return evaluateArithmetic(this.shell, text, this.depth + MAX_DEPTH / 10);
  }

  private store(reference: string, value: bigint): bigint {
    if (this.skipping) return value;
    const [name, key] = this.place(reference);
    this.shell.assign(name, String(value), key);
    return value;
  }

  private skipIf(skip: boolean, parse: () => bigint): bigint {
    this.skipping += Number(skip);
    const value = parse();
    this.skipping -= Number(skip);
    return value;
  }

  private peek(offset = 0): string | undefined {
    return this.tokens[this.position + offset]?.[0];
  }

  private accept(token: string): boolean {
    return this.peek() === token && ++this.position > 0;
  }

  private rest(): string {
    return this.text.slice(this.tokens[this.position]?.index ?? this.text.length);
  }

  private fail(reason: string, token = this.rest() || (this.peek(-1) ?? '')): never {
    const { dialect } = this.shell;
    if (dialect === 'bash') throw new ShellError(`${this.text.trimStart()}: ${reason} (error token is "${token}")`);
    const isDivision = reason === 'division by 0';
    if (dialect === 'busybox') throw new ShellError(isDivision ? 'divide by zero' : 'arithmetic syntax error', true);
    const what = isDivision ? 'division by zero' : 'expecting primary';
    throw new ShellError(`arithmetic expression: ${what}: "${this.text}"`, true);
  }
}

/** Evaluates text in which `$` has already been expanded. */
export function evaluateArithmetic(shell: Shell, text: string, depth = 0): bigint {
  return /^-?[1-9]\d{0,17}$/.test(text) ? BigInt(text) : new Arithmetic(shell, text, depth).evaluate();
}

/** The key that a subscript names: itself in an associative array, otherwise an index, from the end if negative. */
export function keyOf(shell: Shell, name: string, subscript: string, depth = 0): string {
  const variable = shell.variables.find(name);
  if (variable?.associative) return subscript;
  const index = evaluateArithmetic(shell, subscript, depth);
  if (index >= 0n) return String(index);
  return String(Number(Object.keys(elementsOf(variable)).at(-1) ?? -1) + 1 + Number(index));
}
