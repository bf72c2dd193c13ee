import type { DiagramView } from '../../protocol/diagram';
import { daemonSetCard, nodeCard, podCard, type Line } from './cards';
import { FONT_SIZE } from './fit-text';
import { MARGIN, type Layout } from './layout';
import { nodeTone, previewChanges, slotTone } from './wording';

/** Every other character becomes an entity, so that no name or label is read as Mermaid, Markdown or HTML. */
function escape(text: string): string {
  return text.replace(/[^A-Za-z0-9 .,/=-]/gu, (character) => `#${character.codePointAt(0)};`);
}

function lineSource({ text, style }: Line): string {
  const escaped = escape(text.replace(/\p{Cc}/gu, ' ').trim() || '\u00a0');
  const tag = style && { title: 'b', preview: 'i' }[style];
  return tag ? `<${tag}>${escaped}</${tag}>` : escaped;
}

/** Blank lines make up the count, which keeps the box's height. */
function box(id: string, lines: Line[], count: number, above = 0): string {
  const padded = Array.from({ length: count }, (_, index) => lines[index - above] ?? { text: '' });
  return `  ${id}("${padded.map(lineSource).join('<br>')}")`;
}

function header({ direction, textWidth, padding, nodeSpacing, rankSpacing }: Layout): string[] {
  const flowchart = {
    minNodeWidth: textWidth,
    wrappingWidth: 4000,
    diagramPadding: MARGIN,
    padding,
    nodeSpacing,
    rankSpacing,
  };
  const config = { themeVariables: { fontSize: `${FONT_SIZE}px` }, flowchart };
  return ['---', `config: ${JSON.stringify(config)}`, '---', `flowchart ${direction}`];
}

/**
 * Node `i` is the box `n<i>` and its Pod slot `p<i>`. Every node always has both boxes and both arrows, which is what
 * keeps Mermaid from reordering them. Colours are left to the classes.
 */
export function mermaidSource(view: DiagramView, layout: Layout): string {
  const changes = previewChanges(view);
  const controller = daemonSetCard(view.daemonSet, layout, view.nodes.length);
  const controllerTone = !view.daemonSet ? 'absent' : view.daemonSet.counts ? 'controller' : 'preview';
  const nodes = view.nodes.flatMap((node, index) => {
    const change = changes.get(node.name);
    const pod = podCard(node, change, layout);
    const wanted = node.verdict !== undefined && node.verdict.standing !== 'excluded';
    return [
      box(`n${index}`, nodeCard(view, node, layout), layout.nodeLines),
      box(`p${index}`, pod, layout.podLines, Math.max(0, Math.floor((layout.podLines - pod.length) / 2))),
      `  ds ${wanted ? '-->' : '-.->'} n${index} ${node.pods.length > 0 ? '-->' : '-.->'} p${index}`,
      `  class n${index} ${nodeTone(node)}`,
      `  class p${index} ${change ? 'preview' : slotTone(node)}`,
    ];
  });
  return [
    ...header(layout),
    box('ds', controller, controller.length),
    `  class ds ${controllerTone}`,
    ...nodes,
    '',
  ].join('\n');
}
