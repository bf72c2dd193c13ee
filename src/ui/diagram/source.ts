import type { DiagramView, NodeView } from '../../protocol/diagram';
import { daemonSetLines, deploymentLines, emptyLines, nodeFacts, podLines, type Line } from './cards';
import type { Size } from './layout';
import { daemonSetTone, nodeTone, podTone, previewChanges, placementTone } from './wording';

/** Enough that no text is cut. */
const ROOM: Size = { width: 4000, height: 200 };

/** Every other character becomes an entity, so that no name or label is read as Mermaid, Markdown or HTML. */
function escape(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[^A-Za-z0-9 .,/=-]/gu, (character) => `#${character.codePointAt(0)};`);
}

function box(id: string, tone: string, lines: Line[]): string[] {
  const label = lines.map(({ text, style }) => (style === 'title' ? `<b>${escape(text)}</b>` : escape(text)));
  return [`${id}("${label.join('<br>')}")`, `class ${id} ${tone}`];
}

function contents(view: DiagramView, node: NodeView, id: string): string[] {
  const change = previewChanges(view).get(node.name);
  const pods = node.pods.flatMap((pod, index) => {
    const about = pod === node.pods.at(-1) ? { reason: node.verdict?.reason, change } : {};
    return box(
      `${id}p${index}`,
      about.change ? 'preview' : podTone(pod),
      podLines(pod, { view, simple: false, ...about }, ROOM),
    );
  });
  const vacancy = box(`${id}p`, change ? 'preview' : placementTone(node), emptyLines(node, change, false, ROOM));
  const beside = (node.besidePods ?? []).flatMap(({ name, status }, index) =>
    box(`${id}d${index}`, 'beside', [{ text: name, style: 'title' }, { text: status }]),
  );
  const facts = nodeFacts(view, node, false).flatMap(({ kind, wordings: [text = ''], caption }, index) =>
    box(`${id}f${index}`, kind === 'untolerated' ? 'tainted' : 'neutral', [
      ...(caption ? [{ text: caption }] : []),
      { text },
    ]),
  );
  return [...(pods.length > 0 ? pods : vacancy), ...beside, ...facts];
}

/** The picture as Mermaid that stands alone, with a subgraph for each node. Colours are left to the classes. */
export function mermaidSource(view: DiagramView): string {
  const nodes = view.nodes.flatMap((node, index) => [
    `subgraph n${index}["${escape(node.name)}"]`,
    ...contents(view, node, `n${index}`).map((line) => `  ${line}`),
    'end',
    `class n${index} ${nodeTone(node)}`,
    `ds ${node.pods.length > 0 ? '-->' : '-.->'} n${index}`,
  ]);
  const owners = [
    ...box('ds', daemonSetTone(view), daemonSetLines(view, false, ROOM)),
    ...(view.beside ? box('deployment', 'beside', deploymentLines(view.beside, ROOM)) : []),
  ];
  const config = JSON.stringify({ flowchart: { wrappingWidth: ROOM.width } });
  return `---\nconfig: ${config}\n---\nflowchart TB\n${[...owners, ...nodes].map((line) => `  ${line}\n`).join('')}`;
}
