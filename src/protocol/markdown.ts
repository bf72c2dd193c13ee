// A verdict or a forecast as Markdown, for a pull request.

import type { PreviewSection } from './diagram';
import { STAND_INS, type Remedy } from './groups';

export interface Report {
  title: string;
  summary: string;
  refusal?: string;
  sections: PreviewSection[];
  changes: { heading: string; remedy: Remedy }[];
}

/** A run of backticks that is longer than any in the text. */
function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function codeSpan(text: string): string {
  const [fence, gap] = [fenceFor(text, 1), text.includes('`') ? ' ' : ''];
  return fence + gap + text.replace(/\s/g, ' ') + gap + fence;
}

function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

const PLAIN_WORD = /^(?:[\p{L}\d]+(?:['’-][\p{L}\d]+)*%?|→)$/u;

/** A backslash would not stop GitHub from linking `@name`, `#12` or an address, so any such word becomes code. */
function word(text: string): string {
  const [, open = '', core = '', close = ''] = /^([("]?)(.*?)([)",.;:]{0,3})$/s.exec(text) ?? [];
  if (PLAIN_WORD.test(core)) return text;
  const ticked = /^`([^`]+)`$/.exec(core)?.[1];
  return core ? open + codeSpan(ticked ?? core) + close : codeSpan(text);
}

/** One line in which nothing is markup but the lab's own `backticks`. */
function inline(text: string): string {
  const line = (text.match(/`[^`\n]+`\S*|\S+/g) ?? []).map(word).join(' ');
  return line.replace(/^(\d+)([.)])/, '$1\\$2');
}

function section({ heading, items }: PreviewSection): string {
  return `#### ${inline(heading)}\n\n${[...new Set(items)].map((item) => `- ${inline(item)}`).join('\n')}`;
}

export function asMarkdown({ title, summary, refusal, sections, changes }: Report): string {
  // It closes every report, so no section need say it.
  const shown = sections
    .map((each) => ({ ...each, items: each.items.filter((item) => item !== STAND_INS) }))
    .filter(({ items }) => items.length > 0);
  const blocks = [
    `### ${inline(title)}`,
    ...(refusal === undefined ? [inline(summary)] : [inline(summary.replace(refusal, '')), codeBlock(refusal, 'text')]),
    ...shown.map(section),
    ...changes.flatMap(({ heading, remedy }) => [
      `#### ${inline(heading)}`,
      inline(`${remedy.title}. ${remedy.effect}`),
      codeBlock(remedy.patch, 'yaml'),
    ]),
    `_Simulated by DaemonSet Lab. ${STAND_INS}_`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
