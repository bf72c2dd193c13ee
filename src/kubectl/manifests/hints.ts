import { looksLikeJson, readDocuments, splitDocuments } from './documents';
import { fieldHints } from './field-hints';
import type { Hint } from './hint';
import { JsonReader, JsonSyntaxError } from './json-syntax';
import { YamlError, YamlLimitError } from '../../base/yaml/cursor';
import { Parser } from '../../base/yaml/parser';
import { Scanner, type Token } from '../../base/yaml/scanner';
import { yamlToJson } from '../../base/yaml/values';

/** The editor asks for hints as the learner types, so a file far larger than any manifest gets none. */
const LONGEST_HINTED = 100_000;

const INVISIBLE = '\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff';

/** What copying from a web page or a word processor leaves behind, looked for in lines that begin an unquoted scalar. */
const PASTING_DAMAGE: [pattern: RegExp, message: string][] = [
  [
    new RegExp(`^[ -]*[${INVISIBLE}]|^[^"'#:]*:[ ]*[${INVISIBLE}]|^[^"'#]*[${INVISIBLE}]$`),
    'This line has a non-breaking or invisible space, which YAML does not count as a space. Retype the spaces.',
  ],
  [
    /^(?:[^"'#]*(?:: |- |\[|\{|", ?|”, ?))? *[“”„‘’]/,
    'This line has curly quotes, which YAML keeps as part of the text. Use straight ones: " or \'.',
  ],
  [/^ *\$ /, 'This line starts with a shell prompt ($). Keep only the YAML in the file.'],
  [/^ *[–—•−] /, 'This list item starts with a typographic dash or bullet. Use a plain hyphen.'],
];

/** Names the likely cause and the true line of each mistake in a manifest's text. A sound file has none. */
export function manifestHints(text: string): Hint[] {
  if (text.length > LONGEST_HINTED) return [];
  if (/(^|\r)---\r(?!\n)/.test(text))
    return [
      {
        line: 1,
        message:
          'Lines end in a bare carriage return, which hides each --- from kubectl. Save the file with LF or CRLF.',
      },
    ];
  try {
    if (looksLikeJson(text) && readDocuments(text).problem) return jsonHints(text.replace(/^\ufeff/, ''));
    return splitDocuments(text).flatMap((document) => {
      const lines = document.text.split('\n');
      const hints = documentHints(document.text, lines);
      if (document.strayText) hints.push({ line: lines.length, message: 'Only a comment may follow --- on its line.' });
      return hints.map(({ line, message }) => ({ line: line + document.firstLine, message }));
    });
  } catch (error) {
    if (error instanceof YamlLimitError) return [];
    throw error;
  }
}

function jsonHints(text: string): Hint[] {
  const reader = new JsonReader(text);
  try {
    while (!reader.atEnd) reader.read();
    return [];
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    const line = text.slice(0, error.index).trimEnd().split('\n').length;
    return [{ line, message: 'The JSON breaks here or just after. Look for a missing comma, quote or bracket.' }];
  }
}

function documentHints(text: string, lines: string[]): Hint[] {
  const scanner = new Scanner(text);
  try {
    const root = new Parser(scanner).document();
    yamlToJson(text);
    const damage = pastingDamage(scanner.tokens, lines);
    if (damage.length > 0) return damage;
    const { type, line } = scanner.peek();
    if (type === 'end' || type === '...') return fieldHints(root);
    return [
      {
        line: line + 1,
        message:
          'kubectl takes the document to end before this line, and ignores the rest. Check that the first line is not indented.',
      },
    ];
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const damage = pastingDamage(scanner.tokens, lines, error);
    return damage.length > 0 ? damage : [explain(error, lines)];
  }
}

/** One hint for each kind of damage, at its first line. */
function pastingDamage(tokens: readonly Token[], lines: string[], error?: YamlError): Hint[] {
  const suspects = new Set(tokens.filter((token) => token.type === 'plain').map((token) => token.line));
  if (error) suspects.add(error.openedAt).add(error.line);
  return PASTING_DAMAGE.flatMap(([pattern, message]) => {
    const index = [...suspects].find((line) => pattern.test(lines[line]?.slice(0, 500) ?? ''));
    return index === undefined ? [] : { line: index + 1, message };
  });
}

/** Blanks the lines of each `|` or `>` block, in which a quote is only a letter. */
function withoutBlocks(lines: string[]): string[] {
  let depth = Infinity;
  return lines.map((text) => {
    const indent = text.search(/\S/);
    if (indent < 0 || indent > depth) return '';
    depth = /(:|^ *-) +[|>][-+\d]*\s*$/.test(text) ? /^ *(- +(?=.*:))?/.exec(text)![0].length : Infinity;
    return text;
  });
}

function explain({ problem, line, openedAt }: YamlError, lines: string[]): Hint {
  const at = (index: number, message: string): Hint => ({ line: Math.min(index + 1, lines.length - 1), message });
  const here = lines[line] ?? '';
  const opening = lines[openedAt] ?? '';
  if (/^[ -]*\t/.test(here)) return at(line, 'This line is indented with a tab. YAML allows only spaces there.');
  if (here.includes('{{'))
    return at(line, '{{ … }} is a placeholder for a tool such as Helm. Put the real value in its place.');
  if (here.startsWith('```')) return at(line, 'This line is a Markdown code fence. Remove it.');
  if (problem.startsWith('unknown anchor'))
    return at(
      line,
      'A value that starts with * names an anchor, which must be set with & earlier in the same document.',
    );
  if (problem.startsWith('control')) return at(line, 'This line has an invisible control character. Retype it.');
  if (problem.includes('escape') || problem.includes('hexdecimal'))
    return at(line, 'In double quotes a backslash starts an escape. Double it, or use single quotes.');
  if (/cannot start any token|alphabetic|or line break|tag/.test(problem))
    return at(line, 'A value here starts with a character that means something in YAML. Put the value in quotes.');

  const unclosed = withoutBlocks(lines).findIndex((text, index) => index <= line && hasUnclosedQuote(text));
  if (problem.startsWith('found unexpected'))
    return at(unclosed < 0 ? openedAt : unclosed, 'A quote opens on this line and is never closed.');
  if (unclosed >= 0 && !closesLater(lines, unclosed, line)) return at(unclosed, 'A quote on this line has no partner.');
  if (problem.includes("','"))
    return at(
      openedAt,
      `The ${problem.includes(']') ? '[' : '{'} on this line is not closed, or a comma is missing after it.`,
    );
  if (problem.includes("':'"))
    return at(
      openedAt,
      missingColon(opening) ?? 'This line is not indented far enough to belong to the value above it.',
    );
  if (problem.startsWith('mapping values')) {
    const colon = missingColon(opening);
    if (openedAt === line)
      return at(line, 'This line has a second colon and space. Put the value in quotes, or start a new line.');
    if (colon) return at(openedAt, colon);
    return at(line, `This line is indented further than the key above it, which already has a value. Line the two up.`);
  }
  if (problem.startsWith('block sequence')) return at(line, 'A list item must start on a line of its own.');
  if (/expected key|indicator/.test(problem)) {
    if (/["'\]}] *[^\s#:,\]}]/.test(here.replace(/^[^"']*(["']).*?(?=\1)/, '')))
      return at(line, 'Text follows a closing quote or bracket on this line. Quote the whole value.');
    return at(
      line,
      'This line does not line up with the lines above it. Check its indentation, and that of the line before.',
    );
  }
  if (problem.includes('node content'))
    return at(line, 'A value is missing here, or a comma or bracket is out of place.');
  if (problem.startsWith('map merge')) return at(line, '<< takes a mapping, or an alias of one.');
  return at(line, 'The YAML stops making sense here.');
}

function missingColon(line: string): string | undefined {
  if (/^ *-[^\s-]/.test(line)) return 'A space must follow the hyphen that starts a list item.';
  if (/:(\s|$)/.test(line)) return undefined;
  return /^[ -]*[\w./-]+:/.test(line)
    ? 'A space must follow the colon after a key.'
    : 'This line lacks the colon that follows a key.';
}

/** Whether a string that runs over several lines ends as one should: with the quote last on its line, and no other before it. */
function closesLater(lines: string[], opened: number, failed: number): boolean {
  const closing = lines.slice(opened + 1, failed + 1).find((text) => /["']/.test(text));
  return closing !== undefined && /^[^"']*["']$/.test(closing);
}

/** Whether a value on this line opens a quote that the line does not close. */
function hasUnclosedQuote(line: string): boolean {
  const value = /^[ -]*(?:[\w./-]+: +)?(["'[{].*)/.exec(line.slice(0, 500))?.[1] ?? '';
  return /["']/.test(value.replace(/"(?:\\.|[^"\\])*"|'[^']*'| #.*/g, ''));
}
