import type { Bash } from 'just-bash/browser';

/** just-bash's browser entry does not export its syntax tree's types, so they are derived here. */
export type Script = ReturnType<Bash['transform']>['ast'];
export type Statement = Script['statements'][number];
export type Pipeline = Statement['pipelines'][number];
export type Command = Pipeline['commands'][number];
export type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;
export type SimpleCommand = CommandOf<'SimpleCommand'>;
export type FunctionDefinition = CommandOf<'FunctionDef'>;
export type Assignment = SimpleCommand['assignments'][number];
export type Redirection = SimpleCommand['redirections'][number];
export type Word = SimpleCommand['args'][number];
export type Part = Word['parts'][number];
export type PartOf<Type extends Part['type']> = Extract<Part, { type: Type }>;
export type Condition = CommandOf<'ConditionalCommand'>['expression'];

export function literal(value: string): Part {
  return { type: 'Literal', value };
}

/** The word's text, if it has no quotes and nothing to expand. */
export function plainText(word: Word | null | undefined): string | undefined {
  const part = word?.parts[0];
  return word?.parts.length === 1 && part?.type === 'Literal' ? part.value : undefined;
}
