import type { Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { quote } from '../../cluster/go-format';
import { YamlLimitError } from '../../base/yaml/cursor';

/** A mistake in JSON, in the words of Go's decoder. */
export class JsonSyntaxError extends Error {
  constructor(
    message: string,
    /** Of the offending character, or the text's length if it ends too early. */
    readonly index: number,
  ) {
    super(message);
  }
}

/** Text that holds exactly one JSON value. */
export function parseJson(text: string): Json {
  const reader = new JsonReader(text);
  const value = reader.read();
  if (!reader.atEnd) reader.fail('after top-level value');
  return value;
}

/** Reads JSON values that follow each other. `JSON.parse` builds them; this finds their ends and mistakes. */
export class JsonReader {
  index = 0;

  constructor(private readonly text: string) {}

  get atEnd(): boolean {
    this.skip(/[ \t\r\n]*/y);
    return this.index >= this.text.length;
  }

  read(): Json {
    const start = this.index;
    this.value(1);
    return JSON.parse(this.text.slice(start, this.index)) as Json;
  }

  fail(context: string): never {
    const byte = new TextEncoder().encode(this.text.charAt(this.index))[0];
    if (byte === undefined) throw new JsonSyntaxError('unexpected end of JSON input', this.index);
    const character = String.fromCharCode(byte);
    const shown = character === "'" ? "\\'" : character === '"' ? '"' : quote(character).slice(1, -1);
    throw new JsonSyntaxError(`invalid character '${shown}' ${context}`, this.index);
  }

  private value(depth: number): void {
    if (depth > LIMITS.yamlDepth) throw new YamlLimitError(`nests deeper than ${LIMITS.yamlDepth} levels`);
    if (this.accept('{')) {
      if (this.accept('}')) return;
      do {
        if (!this.accept('"')) this.fail('looking for beginning of object key string');
        this.string();
        if (!this.accept(':')) this.fail('after object key');
        this.value(depth + 1);
      } while (this.accept(','));
      if (!this.accept('}')) this.fail('after object key:value pair');
    } else if (this.accept('[')) {
      if (this.accept(']')) return;
      do this.value(depth + 1);
      while (this.accept(','));
      if (!this.accept(']')) this.fail('after array element');
    } else if (this.accept('"')) this.string();
    else if (/[-\d]/.test(this.text.charAt(this.index))) this.number();
    else this.literal();
  }

  private string(): void {
    while (this.skip(/[^"\\\0-\x1f]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y));
    if (this.skip(/\\u[\da-fA-F]*/y)) this.fail('in \\u hexadecimal character escape');
    if (this.skip(/\\/y)) this.fail('in string escape code');
    if (!this.skip(/"/y)) this.fail('in string literal');
  }

  private number(): void {
    this.skip(/-/y);
    if (!this.skip(/0|\d+/y)) this.fail('in numeric literal');
    if (this.skip(/\./y) && !this.skip(/\d+/y)) this.fail('after decimal point in numeric literal');
    if (this.skip(/e[-+]?/iy) && !this.skip(/\d+/y)) this.fail('in exponent of numeric literal');
  }

  private literal(): void {
    const word = ['true', 'false', 'null'].find((name) => name[0] === this.text[this.index]);
    for (const letter of word ?? this.fail('looking for beginning of value')) {
      if (this.text[this.index] !== letter) this.fail(`in literal ${word} (expecting '${letter}')`);
      this.index++;
    }
  }

  private accept(character: string): boolean {
    if (this.atEnd || this.text[this.index] !== character) return false;
    this.index++;
    return true;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.index;
    if (!pattern.test(this.text)) return false;
    this.index = pattern.lastIndex;
    return true;
  }
}
