// From unbash's words to the shell's.
import type * as Unbash from 'unbash';
import { literal, quoted, type Operation, type Part, type Statement, type Word } from './ast';
import { joinLiterals, readBackslashes, readBraces, readTildes } from './unquoted';

/** What words need from the reader of the script around them. */
interface Script {
  /** Converts the commands inside a substitution. */
  readScript(script: Unbash.ParsedScript | undefined): Statement[];
  unexpected(token: string): Error;
}

const DEFAULTS = { '-': 'DefaultValue', '=': 'AssignDefault', '+': 'UseAlternative', '?': 'ErrorIfUnset' } as const;
const PARAMETER = /^([A-Za-z_]\w*|\d+|[-@*#?$!])$/;
const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;

const withoutEscapes = (text: string): string => text.replace(/\\(?:\n|([$`"\\}]))/g, '$1');

export class WordReader {
  constructor(private readonly script: Script) {}

  /** A word in which braces are expanded: an argument, or an item of a `for` loop or an array. */
  argument(word: Unbash.Word): Word {
    const parts = this.unquoted(word);
    // bash's `extglob` option is off, so `?(…)` is an error. Learners meet it in a JSONPath filter without quotes.
    if (parts.some((part) => part.type === 'Wildcard' && part.value.endsWith(')'))) throw this.script.unexpected('(');
    return { parts: readTildes(readBraces(parts), ASSIGNMENT.test(word.text)) };
  }

  word(word: Unbash.Word | undefined, isAssigned = false): Word {
    return { parts: word ? readTildes(this.unquoted(word), isAssigned) : [] };
  }

  hereDocument({ operator, delimiter, body }: Unbash.HereDoc): Word {
    const withoutTabs = (text: string, isFirst: boolean): string =>
      operator === '<<-' ? text.replace(isFirst ? /^\t+/gm : /(?<=\n)\t+/g, '') : text;
    if (delimiter?.quoted) return { parts: [quoted(withoutTabs(body.text, true))] };
    const text = (source: string, isFirst: boolean): Part =>
      literal(withoutTabs(source, isFirst).replace(/\\(?:\n|([$`\\]))/g, '$1'));
    const parts = body.parts?.flatMap((part, index) =>
      part.type === 'Literal' ? text(part.text, index === 0) : this.part(part, true),
    );
    return { parts: [{ type: 'DoubleQuoted', parts: parts ?? [text(body.text, true)] }] };
  }

  private unquoted({ parts, text }: Unbash.Word): Part[] {
    return joinLiterals(this.partsOr(parts, text));
  }

  /** unbash gives no parts for text that has no quotes or expansions. */
  private partsOr(parts: readonly Unbash.WordPart[] | undefined, text: string): Part[] {
    return parts?.flatMap((part) => this.part(part, false)) ?? readBackslashes(text);
  }

  private part(part: Unbash.WordPart, inQuotes: boolean): Part[] {
    switch (part.type) {
      case 'Literal':
        return inQuotes ? [literal(part.value)] : readBackslashes(part.text);
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return [quoted(part.value)];
      case 'DoubleQuoted':
      case 'LocaleString':
        return [{ type: 'DoubleQuoted', parts: part.parts.flatMap((inner) => this.part(inner, true)) }];
      case 'Glob':
        if (part.kind !== 'bracket') return [{ type: 'Wildcard', value: part.text }];
        return [{ type: 'Wildcard', value: '[' }, ...this.partsOr(part.parts, ''), literal(']')];
      case 'ExtendedGlob':
        return [{ type: 'Wildcard', value: part.text }];
      case 'BraceExpansion':
        return [literal('{'), ...this.partsOr(part.parts, part.text.slice(1, -1)), literal('}')];
      case 'SimpleExpansion':
        return [{ type: 'ParameterExpansion', parameter: part.text.slice(1).replaceAll('\\\n', '') }];
      case 'ParameterExpansion':
        return [this.parameter(part, inQuotes)];
      case 'ArithmeticExpansion':
        return [
          { type: 'ArithmeticExpansion', expression: part.text.replace(/^\$(?:\(\((.*)\)\)|\[(.*)\])$/s, '$1$2') },
        ];
      case 'CommandExpansion':
        // `${ command; }` came with bash 5.3.
        if (part.text.startsWith('${')) return [badSubstitution(part.text)];
        return [{ type: 'CommandSubstitution', body: this.script.readScript(part.script) }];
      case 'ProcessSubstitution': {
        const direction = part.operator === '<' ? 'input' : 'output';
        return [{ type: 'ProcessSubstitution', direction, body: this.script.readScript(part.script) }];
      }
    }
  }

  private parameter(part: Unbash.ParameterExpansionPart, inQuotes: boolean): Part {
    const { parameter: name, prefix, index, operation: given } = part;
    if (!PARAMETER.test(name) || given?.type === 'Unknown' || (prefix === '#' && given))
      return badSubstitution(part.text);
    const expansion = { type: 'ParameterExpansion', parameter: index ? `${name}[${index.text}]` : name } as const;
    if (prefix === '#') return { ...expansion, operation: { type: 'Length' } };
    if (given?.type === 'Names')
      return { ...expansion, operation: { type: 'VarNamePrefix', prefix: name, star: given.operator === '*' } };
    if (prefix === '!' && !given && (index?.text === '@' || index?.text === '*'))
      return { ...expansion, operation: { type: 'ArrayKeys', array: name, star: index.text === '*' } };
    return { ...expansion, indirect: prefix === '!', operation: given && this.operation(given, inQuotes) };
  }

  private operation(
    given: Exclude<Unbash.ParameterOperation, { type: 'Unknown' | 'Names' }>,
    inQuotes: boolean,
  ): Operation {
    const { operator } = given;
    const isDoubled = operator[0] === operator[1];
    switch (given.type) {
      case 'Default': {
        const type = DEFAULTS[operator.at(-1) as keyof typeof DEFAULTS];
        const word = inQuotes ? this.quotedOperand(given.operand) : this.word(given.operand);
        return { type, checkEmpty: operator.startsWith(':'), word };
      }
      case 'Remove': {
        const side = operator.startsWith('#') ? 'prefix' : 'suffix';
        return { type: 'PatternRemoval', pattern: this.word(given.operand), side, greedy: isDoubled };
      }
      case 'Replace': {
        const [pattern, replacement] = [this.word(given.pattern), this.word(given.replacement)];
        const anchor = operator === '/#' ? 'start' : operator === '/%' ? 'end' : undefined;
        return { type: 'PatternReplacement', pattern, replacement, all: isDoubled, anchor };
      }
      case 'Slice':
        return { type: 'Substring', offset: given.offset.text, length: given.length?.text };
      case 'CaseModification':
        return { type: 'CaseModification', direction: operator.startsWith('^') ? 'upper' : 'lower', all: isDoubled };
      case 'Transform':
        return { type: 'Transform', operator: given.operand.text };
    }
  }

  private quotedOperand({ parts, text }: Unbash.Word): Word {
    return { parts: parts?.flatMap((part) => this.part(part, true)) ?? [literal(withoutEscapes(text))] };
  }
}

function badSubstitution(source: string): Part {
  return {
    type: 'ParameterExpansion',
    parameter: '',
    operation: { type: 'BadSubstitution', text: source.slice(2, -1) },
  };
}
