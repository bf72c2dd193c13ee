import { LIMITS } from '../limits';

/** A mistake in YAML, in the words of go-yaml, the reader that kubectl uses. */
export class YamlError extends Error {
  constructor(
    readonly problem: string,
    /** Where the reader stood, counted from 0. */
    readonly line: number,
    /** The number that go-yaml prints, which is often off by one, or 0 if it prints none. */
    printedLine: number,
    /** Where the unfinished key, string or bracket began. */
    readonly openedAt: number = line,
  ) {
    super(`yaml: ${printedLine ? `line ${printedLine}: ` : ''}${problem}`);
  }
}

/** Input past one of the lab's bounds. */
export class YamlLimitError extends Error {}

/** How much more the documents of one file may hold, counted in tokens read and values built. */
export class Budget {
  left: number = LIMITS.yamlExpandedValues;

  spend(amount: number): void {
    this.left -= amount;
    if (this.left < 0) throw new YamlLimitError(`expands to more than ${LIMITS.yamlExpandedValues} values`);
  }
}

/** A position in one YAML document. */
export class Cursor {
  index = 0;
  line = 0;
  column = 0;

  constructor(private readonly text: string) {}

  /** Empty at the end. */
  peek(offset = 0): string {
    return this.text.charAt(this.index + offset);
  }

  get atEnd(): boolean {
    return this.index >= this.text.length;
  }

  get atBlank(): boolean {
    return this.peek() === ' ' || this.peek() === '\t';
  }

  get atBreak(): boolean {
    return isBreak(this.peek());
  }

  get atDocumentMarker(): boolean {
    return this.column === 0 && /^(---|\.\.\.)/.test(this.text.slice(this.index, this.index + 3)) && this.endsWord(3);
  }

  /** Whether white space or the end stands at this offset. */
  endsWord(offset = 0): boolean {
    const character = this.peek(offset);
    return character === '' || character === ' ' || character === '\t' || isBreak(character);
  }

  take(length = 1): string {
    this.index += length;
    this.column += length;
    return this.text.slice(this.index - length, this.index);
  }

  /** Takes what a sticky pattern matches within the line. */
  takeMatch(pattern: RegExp): string {
    pattern.lastIndex = this.index;
    return this.take(pattern.exec(this.text)?.[0].length ?? 0);
  }

  takeRestOfLine(): string {
    return this.takeMatch(/[^\n\r\x85\u2028\u2029]*/y);
  }

  takeBreak(): string {
    const character = this.take(this.peek() === '\r' && this.peek(1) === '\n' ? 2 : 1);
    this.line++;
    this.column = 0;
    return character === '\u2028' || character === '\u2029' ? character : '\n';
  }

  fail(problem: string, openedAt?: number): never {
    throw new YamlError(problem, this.line, this.line && this.line + 1, openedAt);
  }
}

function isBreak(character: string): boolean {
  return character !== '' && '\n\r\x85\u2028\u2029'.includes(character);
}
