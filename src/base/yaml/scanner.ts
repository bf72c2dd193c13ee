import { Budget, Cursor } from './cursor';
import { readBlock, readPlain, readQuoted } from './scalars';

type Punctuation = '[' | ']' | '{' | '}' | ',' | '-' | '?' | ':' | '---' | '...';
/** `mapping`, `sequence` and `dedent` stand for changes of indentation, and `?` also comes before every implicit key. */
export type TokenType =
  | Punctuation
  | 'mapping'
  | 'sequence'
  | 'dedent'
  | 'plain'
  | 'string'
  | 'anchor'
  | 'alias'
  | 'tag'
  | 'directive'
  | 'end';

export interface Token {
  type: TokenType;
  text: string;
  line: number;
  column: number;
}

/** A token that turns out to be a key if a colon follows on its line. */
interface Candidate {
  position: number;
  index: number;
  line: number;
  column: number;
  /** It stands where only a key can. */
  required: boolean;
}

const LONGEST_KEY = 1024;

/**
 * Cuts a document into tokens. It reads no further ahead than kubectl does, since that decides which
 * of several mistakes is reported, and on which line.
 */
export class Scanner {
  readonly tokens: Token[] = [];
  private position = 0;
  private readonly cursor: Cursor;
  private readonly indents: number[] = [];
  /** One slot for block context, and one for each open bracket. */
  private readonly candidates: (Candidate | undefined)[] = [undefined];
  private keyMayStart = true;

  constructor(
    text: string,
    private readonly budget = new Budget(),
  ) {
    this.cursor = new Cursor(text);
  }

  peek(): Token {
    for (;;) {
      const token = this.tokens[this.position];
      const level = this.candidates.findIndex((candidate) => candidate?.position === this.position);
      if (token && (level < 0 || !this.liveCandidate(level))) return token;
      this.scan();
    }
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  private get level(): number {
    return this.candidates.length - 1;
  }

  private get indent(): number {
    return this.indents.at(-1) ?? -1;
  }

  private scan(): void {
    const { cursor } = this;
    this.budget.spend(1);
    this.skipSpace();
    this.dedentTo(cursor.column);
    const character = cursor.peek();
    const alone = cursor.endsWord(1);
    if (cursor.atEnd) this.scanBoundary('end', () => '');
    else if (cursor.column === 0 && character === '%') this.scanBoundary('directive', () => this.readDirective());
    else if (cursor.atDocumentMarker) this.scanBoundary(character === '-' ? '---' : '...', () => cursor.take(3));
    else if (character === '[' || character === '{') {
      this.scanNode(character, () => cursor.take());
      this.candidates.push(undefined);
      this.keyMayStart = true;
    } else if (character === ']' || character === '}') {
      this.scanSeparator(character, false);
      if (this.level) this.candidates.pop();
    } else if (character === ',') this.scanSeparator(',', true);
    else if (character === '-' && alone) {
      this.openEntry('sequence', 'block sequence entries');
      this.scanSeparator('-', true);
    } else if (character === '?' && (alone || this.level)) {
      this.openEntry('mapping', 'mapping keys');
      this.scanSeparator('?', !this.level);
    } else if (character === ':' && (alone || this.level)) this.scanColon();
    else if (character === '*' || character === '&')
      this.scanNode(character === '*' ? 'alias' : 'anchor', () => this.readAnchor());
    else if (character === '!') this.scanNode('tag', () => this.readTag());
    else if ((character === '|' || character === '>') && !this.level) {
      this.dropCandidate();
      this.keyMayStart = true;
      this.emit('string', () => readBlock(cursor, this.indent));
    } else if (character === '"' || character === "'") this.scanNode('string', () => readQuoted(cursor));
    else if ('\t|>%@`'.includes(character)) cursor.fail('found character that cannot start any token');
    else
      this.scanNode('plain', () => {
        const { text, endedLine } = readPlain(cursor, this.indent + 1, this.level > 0);
        this.keyMayStart = endedLine;
        return text;
      });
  }

  private skipSpace(): void {
    const { cursor } = this;
    if (cursor.index === 0 && cursor.peek() === '\ufeff') cursor.index++;
    for (;;) {
      cursor.takeMatch(this.level || !this.keyMayStart ? /[ \t]*/y : / */y);
      if (cursor.peek() === '#') cursor.takeRestOfLine();
      if (!cursor.atBreak) return;
      cursor.takeBreak();
      if (!this.level) this.keyMayStart = true;
    }
  }

  private emit(type: TokenType, read: () => string): void {
    const { line, column } = this.cursor;
    this.tokens.push({ type, line, column, text: read() });
  }

  private scanBoundary(type: TokenType, read: () => string): void {
    if (type === 'end' && this.cursor.column) this.cursor.takeBreak();
    this.dedentTo(-1);
    this.dropCandidate();
    this.keyMayStart = false;
    this.emit(type, read);
  }

  private scanNode(type: TokenType, read: () => string): void {
    if (this.keyMayStart) {
      this.dropCandidate();
      const { index, line, column } = this.cursor;
      const required = !this.level && column === this.indent;
      this.candidates[this.level] = { position: this.tokens.length, index, line, column, required };
    }
    this.keyMayStart = false;
    this.emit(type, read);
  }

  private scanSeparator(type: Punctuation, keyMayFollow: boolean): void {
    this.dropCandidate();
    this.keyMayStart = keyMayFollow;
    this.emit(type, () => this.cursor.take());
  }

  private scanColon(): void {
    const key = this.liveCandidate(this.level);
    if (key) {
      const types: TokenType[] = this.indentTo(key.column) ? ['mapping', '?'] : ['?'];
      this.tokens.splice(
        key.position,
        0,
        ...types.map((type) => ({ type, text: '', line: key.line, column: key.column })),
      );
      this.candidates[this.level] = undefined;
    } else this.openEntry('mapping', 'mapping values');
    this.scanSeparator(':', !key && !this.level);
  }

  private openEntry(type: 'mapping' | 'sequence', subject: string): void {
    if (!this.level && !this.keyMayStart)
      this.cursor.fail(`${subject} are not allowed in this context`, this.tokens.at(-1)?.line);
    if (this.indentTo(this.cursor.column)) this.emit(type, () => '');
  }

  private indentTo(column: number): boolean {
    if (this.level || column <= this.indent) return false;
    this.indents.push(column);
    return true;
  }

  private dedentTo(column: number): void {
    while (!this.level && this.indent > column) {
      this.indents.pop();
      this.emit('dedent', () => '');
    }
  }

  private liveCandidate(level: number): Candidate | undefined {
    const key = this.candidates[level];
    if (key && (key.line < this.cursor.line || key.index + LONGEST_KEY < this.cursor.index)) this.dropCandidate(level);
    return this.candidates[level];
  }

  private dropCandidate(level = this.level): void {
    const key = this.candidates[level];
    if (key?.required) this.cursor.fail("could not find expected ':'", key.line);
    this.candidates[level] = undefined;
  }

  private readAnchor(): string {
    const name = this.cursor.takeMatch(/.[\w-]*/y).slice(1);
    if (!name || !(this.cursor.endsWord() || '?:,]}%@`'.includes(this.cursor.peek())))
      this.cursor.fail('did not find expected alphabetic or numeric character');
    return name;
  }

  private readTag(): string {
    const tag = this.cursor.takeMatch(/!<[^\s>]+>|![\w\-;/?:@&=+$,.!~*'()[\]%]*/y);
    if (/^![\w-]*!$/.test(tag)) this.cursor.fail('did not find expected tag URI');
    if (!this.cursor.endsWord()) this.cursor.fail('did not find expected whitespace or line break');
    return tag;
  }

  private readDirective(): string {
    const name = this.cursor.takeMatch(/%[\w-]*/y).slice(1);
    if (!name) this.cursor.fail('could not find expected directive name');
    if (!this.cursor.endsWord()) this.cursor.fail('found unexpected non-alphabetical character');
    if (name !== 'YAML' && name !== 'TAG') this.cursor.fail('found unknown directive name');
    return this.cursor.takeRestOfLine();
  }
}
