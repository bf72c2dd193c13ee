// From unbash's commands to the shell's.
import type * as Unbash from 'unbash';
import { notSimulated } from '../errors';
import {
  literal,
  quoted,
  type Assignment,
  type Command,
  type CommandBody,
  type Condition,
  type Pipeline,
  type Redirection,
  type Statement,
  type Word,
} from './ast';
import { findProblem, InvalidSyntax } from './problem';
import { WordReader } from './words';

/** Reads the tree of one source text. */
export class ScriptReader {
  /** The here-documents that it has met so far. */
  readonly hereDocuments: Unbash.HereDoc[] = [];
  private readonly words = new WordReader({
    readScript: (script) => this.substitution(script),
    unexpected: (token) => this.unexpected(token),
  });
  private readonly lineEnds: number[];
  private line = 1;

  constructor(
    private readonly source: string,
    private readonly firstLine = 1,
  ) {
    this.lineEnds = Array.from(source.matchAll(/\n/g), (match) => match.index);
  }

  script(script: Unbash.ParsedScript): Statement[] {
    const problem = findProblem(script, this.source, (pos) => this.lineAt(pos));
    if (problem) throw new InvalidSyntax(problem);
    return this.list(script);
  }

  private substitution(script: Unbash.ParsedScript | undefined): Statement[] {
    if (!script) throw this.refusal('syntax error: maximum substitution nesting depth exceeded');
    // Backquotes with escapes in them are parsed from a text of their own.
    const reader = script.source === undefined ? this : new ScriptReader(script.source, this.line);
    try {
      return reader.script(script);
    } catch (error) {
      // The substitution is closed, so no further line could complete what is inside it.
      if (error instanceof InvalidSyntax && (error.problem.kind === 'end' || error.problem.kind === 'quote'))
        throw this.unexpected(script.source === undefined ? (this.source[script.end] ?? ')') : '`');
      throw error;
    }
  }

  private unexpected(token: string): InvalidSyntax {
    return new InvalidSyntax({ kind: 'token', token, line: this.line });
  }

  private refusal(message: string): InvalidSyntax {
    return new InvalidSyntax({ kind: 'other', message, line: this.line });
  }

  private lineAt(pos: number): number {
    let [low, high] = [0, this.lineEnds.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.lineEnds[middle]! < pos) low = middle + 1;
      else high = middle;
    }
    return this.firstLine + low;
  }

  private textOf(node: { pos: number; end: number } | undefined): string {
    return node ? this.source.slice(node.pos, node.end) : '';
  }

  private list(list: { commands: readonly Unbash.Statement[] } | undefined): Statement[] {
    return (list?.commands ?? []).map(({ command, background = false }) => ({
      pipelines: (command.type === 'AndOr' ? command.commands : [command]).map((node) => this.pipeline(node)),
      operators: command.type === 'AndOr' ? command.operators : [],
      background,
      sourceText: this.textOf(command),
    }));
  }

  private pipeline(node: Unbash.PipelineNode): Pipeline {
    if (node.type !== 'Pipeline') return { commands: [this.command(node)], pipeStderr: [], negated: false };
    const time = node.prefixes.find((prefix) => prefix.type === 'Time');
    const commands = node.commands.map((command) => this.command(command));
    return {
      // `time` and `!` may stand alone.
      commands:
        commands.length > 0 ? commands : [{ ...named(undefined), line: this.lineAt(node.pos), redirections: [] }],
      pipeStderr: node.operators.map((operator) => operator === '|&'),
      negated: node.prefixes.filter((prefix) => prefix.type === 'Negation').length % 2 === 1,
      timed: time && (time.posix ? 'posix' : 'bash'),
    };
  }

  private command(node: Unbash.CommandNode | Unbash.CompoundList): Command {
    const line = (this.line = this.lineAt(node.pos));
    const body = this.body(node.type === 'Redirected' ? node.command : node);
    const redirects = node.type === 'Redirected' || node.type === 'Command' ? node.redirects : [];
    return { ...body, line, redirections: redirects.map((redirect) => this.redirection(redirect)) };
  }

  private body(node: Exclude<Unbash.CommandNode, Unbash.Redirected> | Unbash.CompoundList): CommandBody {
    const { words } = this;
    switch (node.type) {
      case 'Command':
        return {
          type: 'SimpleCommand',
          assignments: node.prefix.flatMap((item) => (item.type === 'Assignment' ? this.assignment(item) : [])),
          name: node.name && words.argument(node.name),
          args: node.args.map((arg) => (arg.type === 'Word' ? words.argument(arg) : this.assignmentArgument(arg))),
        };
      case 'If': {
        const clauses = [node, ...node.elif].map((branch) => ({
          condition: this.list(branch.clause),
          body: this.list(branch.then),
        }));
        return { type: 'If', clauses, elseBody: this.list(node.else) };
      }
      case 'While': {
        const type = node.kind === 'while' ? 'While' : 'Until';
        return { type, condition: this.list(node.clause), body: this.list(node.body) };
      }
      case 'For': {
        const items = node.wordlist?.map((word) => words.argument(word));
        return { type: 'For', variable: node.name.text, words: items, body: this.list(node.body) };
      }
      case 'ArithmeticFor': {
        const [init, condition, update] = [
          this.textOf(node.initialize),
          this.textOf(node.test),
          this.textOf(node.update),
        ];
        return { type: 'CStyleFor', init, condition, update, body: this.list(node.body) };
      }
      case 'Case': {
        const items = node.items.map(({ pattern, body, terminator = ';;' as const }) => ({
          patterns: pattern.map((word) => words.word(word)),
          body: this.list(body),
          terminator,
        }));
        return { type: 'Case', word: words.word(node.word), items };
      }
      case 'CompoundList':
        return { type: 'Group', body: this.list(node) };
      case 'BraceGroup':
        return { type: 'Group', body: this.list(node.body) };
      case 'Subshell':
        return { type: 'Subshell', body: this.list(node.body) };
      case 'ArithmeticCommand':
        return { type: 'ArithmeticCommand', expression: node.body };
      case 'TestCommand':
        return { type: 'ConditionalCommand', expression: this.condition(node.expression) };
      case 'Function':
        return this.functionDefinition(node);
      // The builtins of these names say that they are not simulated.
      case 'Select':
        return named('select');
      case 'Coproc':
        return named('coproc');
    }
  }

  private functionDefinition(node: Unbash.Function): CommandBody {
    const earlier = this.hereDocuments.length;
    const body = this.command(node.body);
    // In `f() { cat <<EOF; }` the here-document comes after the function's end.
    const trailing = this.hereDocuments
      .slice(earlier)
      .filter((document) => document.body.pos >= node.end)
      .map(({ body: { text }, delimiter }) => `\n${text}${delimiter?.value}`);
    const sourceText = `${node.name.text}() ${this.textOf(node.body)}${trailing.join('')}`;
    return { type: 'FunctionDef', name: node.name.value, body, sourceText };
  }

  private assignment({ name, index, append = false, value }: Unbash.Assignment): Assignment {
    return {
      name: index ? `${name}[${index.text}]` : name,
      append,
      value:
        value.type === 'Word' ? this.words.word(value, true) : value.elements.map((word) => this.words.argument(word)),
    };
  }

  private assignmentArgument({ name, index, append, value, text }: Unbash.Assignment): Word {
    if (value.type === 'ArrayValue') return { parts: [quoted(text)], assignment: { arraySource: text } };
    const subscript = index ? [literal('['), ...this.words.word(index).parts, literal(']')] : [];
    const parts = [literal(name), ...subscript, literal(append ? '+=' : '='), ...this.words.word(value, true).parts];
    return { parts, assignment: {} };
  }

  private redirection(node: Unbash.Redirection): Redirection {
    if (node.descriptor?.type === 'FileDescriptorVariable')
      throw this.refusal(notSimulated(`{${node.descriptor.name}}${node.operator}`).message);
    const fd = node.descriptor?.value;
    if (node.type === 'HereString') return { fd, operator: '<<<', target: this.words.word(node.target) };
    if (node.type === 'Redirect') return { fd, operator: node.operator, target: this.words.argument(node.target!) };
    this.hereDocuments.push(node);
    return { fd, operator: '<<', target: this.words.hereDocument(node) };
  }

  private condition(node: Unbash.TestExpression): Condition {
    const { words } = this;
    switch (node.type) {
      case 'TestLogical':
        return {
          type: node.operator === '&&' ? 'And' : 'Or',
          operands: node.operands.map((item) => this.condition(item)),
        };
      case 'TestNot': {
        const operand = this.condition(node.operand);
        return node.negations.length % 2 === 1 ? { type: 'Not', operand } : operand;
      }
      case 'TestGroup':
        return this.condition(node.expression);
      case 'TestUnary':
        return { type: 'Unary', operator: node.operator, operand: words.word(node.operand) };
      case 'TestBinary':
        return { type: 'Binary', operator: node.operator, left: words.word(node.left), right: words.word(node.right) };
    }
  }
}

function named(name: string | undefined): CommandBody {
  return { type: 'SimpleCommand', assignments: [], name: name ? { parts: [literal(name)] } : undefined, args: [] };
}
