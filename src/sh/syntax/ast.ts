/** The syntax tree that the shell runs. `parse` builds it from source text, and it is never stored. */

/** Pipelines joined by `&&` and `||`. */
export interface Statement {
  pipelines: Pipeline[];
  operators: readonly ('&&' | '||')[];
  background: boolean;
  sourceText: string;
}

export interface Pipeline {
  commands: Command[];
  /** For each pipe, whether it is `|&`. */
  pipeStderr: boolean[];
  negated: boolean;
  /** The format in which `time` reports. */
  timed?: 'bash' | 'posix';
}

export type CommandBody =
  | { type: 'SimpleCommand'; assignments: Assignment[]; name: Word | undefined; args: Word[] }
  | { type: 'If'; clauses: { condition: Statement[]; body: Statement[] }[]; elseBody: Statement[] }
  | { type: 'While' | 'Until'; condition: Statement[]; body: Statement[] }
  | { type: 'For'; variable: string; words: Word[] | undefined; body: Statement[] }
  | { type: 'CStyleFor'; init: string; condition: string; update: string; body: Statement[] }
  | { type: 'Case'; word: Word; items: { patterns: Word[]; body: Statement[]; terminator: ';;' | ';&' | ';;&' }[] }
  | { type: 'Group' | 'Subshell'; body: Statement[] }
  | { type: 'ArithmeticCommand'; expression: string }
  | { type: 'ConditionalCommand'; expression: Condition }
  | { type: 'FunctionDef'; name: string; body: Command; sourceText: string };

export type Command = CommandBody & { line: number; redirections: Redirection[] };
export type CommandOf<Type extends Command['type']> = Command & { type: Type };
export type SimpleCommand = CommandOf<'SimpleCommand'>;
export type FunctionDefinition = CommandOf<'FunctionDef'>;

export interface Assignment {
  /** With its subscript, if it has one. */
  name: string;
  append: boolean;
  value: Word | Word[];
}

/** A here-document is a redirection whose target is its text. */
export interface Redirection {
  fd: number | undefined;
  operator: '<' | '>' | '>>' | '<>' | '<&' | '>&' | '>|' | '&>' | '&>>' | '<<' | '<<<';
  target: Word;
}

/** The inside of `[[ ]]`. */
export type Condition =
  | { type: 'And'; operands: Condition[] }
  | { type: 'Or'; operands: Condition[] }
  | { type: 'Not'; operand: Condition }
  | { type: 'Unary'; operator: string; operand: Word }
  | { type: 'Binary'; operator: string; left: Word; right: Word };

export interface Word {
  parts: Part[];
  /** Set where an argument is an assignment, as in `local a=$b`. For an array it holds the source text. */
  assignment?: { arraySource?: string };
}

export type Part =
  | { type: 'Literal' | 'Quoted' | 'Wildcard'; value: string }
  | { type: 'DoubleQuoted'; parts: Part[] }
  | { type: 'TildeExpansion'; user: string }
  | { type: 'ParameterExpansion'; parameter: string; indirect?: boolean; operation?: Operation }
  | { type: 'CommandSubstitution'; body: Statement[] }
  | { type: 'ProcessSubstitution'; direction: 'input' | 'output'; body: Statement[] }
  | { type: 'ArithmeticExpansion'; expression: string }
  | { type: 'BraceList'; items: Part[][] }
  | { type: 'BraceRange'; start: string; end: string; step: string | undefined };
export type PartOf<Type extends Part['type']> = Extract<Part, { type: Type }>;

/** What `${…}` does to its parameter. */
export type Operation =
  | { type: 'DefaultValue' | 'AssignDefault' | 'UseAlternative' | 'ErrorIfUnset'; checkEmpty: boolean; word: Word }
  | { type: 'Length' }
  | { type: 'Substring'; offset: string; length: string | undefined }
  | { type: 'PatternRemoval'; pattern: Word; side: 'prefix' | 'suffix'; greedy: boolean }
  | { type: 'PatternReplacement'; pattern: Word; replacement: Word; all: boolean; anchor?: 'start' | 'end' }
  | { type: 'CaseModification'; direction: 'upper' | 'lower'; all: boolean }
  | { type: 'Transform'; operator: string }
  | { type: 'ArrayKeys'; array: string; star: boolean }
  | { type: 'VarNamePrefix'; prefix: string; star: boolean }
  | { type: 'BadSubstitution'; text: string };

export function literal(value: string): Part {
  return { type: 'Literal', value };
}

export function quoted(value: string): Part {
  return { type: 'Quoted', value };
}

/** The word's text, if it has no quotes and nothing to expand. */
export function plainText(word: Word | undefined): string | undefined {
  const part = word?.parts[0];
  return word?.parts.length === 1 && part?.type === 'Literal' ? part.value : undefined;
}
