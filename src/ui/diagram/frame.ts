// Mermaid places the boxes and routes the lines. That is done once for each layout, and the boxes are filled in afterwards.
import { MARGIN, type Layout, type Rect, type Size } from './layout';
import { draw } from './render';

export interface Frame {
  layout: Layout;
  /** The pane, or more where the nodes do not fit into it. */
  height: number;
  daemonSet: Rect;
  /** In the nodes' order. `line` is an SVG path from the DaemonSet. */
  nodes: (Rect & { line?: string })[];
  /** How far the lines are from where Mermaid drew them. */
  offset: { x: number; y: number };
}

/** Mermaid sizes a box by its text. At this size an `x` is one unit wide, so a filler gives a box any size. */
const FONT_SIZE = 2;
const LINE_HEIGHT = FONT_SIZE * 1.15;

function filler({ width, height }: Size): string {
  return 'x'.repeat(width) + '<br>x'.repeat(Math.floor(height / LINE_HEIGHT) - 1);
}

function frameSource({ card, columns, upright, gap, drop }: Layout, count: number): string {
  const spacing = { padding: 0, diagramPadding: 0, nodeSpacing: gap, rankSpacing: drop };
  const flowchart = { ...spacing, minNodeWidth: 0, wrappingWidth: 4000 };
  const config = JSON.stringify({ themeVariables: { fontSize: `${FONT_SIZE}px` }, flowchart });
  const nodes = Array.from({ length: count }, (_, index) => {
    const link = upright ? 'ds --- ' : index % columns > 0 ? `n${index - 1} ~~~ ` : '';
    return `  ${link}n${index}("${filler(card)}")`;
  });
  // The DaemonSet is a point, so that its lines leave as one.
  const start = upright ? ['flowchart TB', '  ds("x")'] : ['flowchart LR'];
  return ['---', `config: ${config}`, '---', ...start, ...nodes].join('\n');
}

function boxIn(svg: string, id: string): Rect {
  const box = new RegExp(`data-id="${id}"[^>]*translate\\((.+?),(.+?)\\)"><rect [^>]*?width="(.+?)" height="(.+?)"`);
  const [, x = NaN, y = NaN, width = NaN, height = NaN] = box.exec(svg)?.map(Number) ?? [];
  if (Number.isNaN(x)) throw new Error(`Mermaid drew no box ${id}`);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export async function drawFrame(layout: Layout, count: number): Promise<Frame> {
  const { room, owner, upright, gap } = layout;
  const { svg, width, height: drawn } = await draw(frameSource(layout, Math.max(1, count)));
  const above = upright ? owner.height - LINE_HEIGHT : owner.height + gap;
  const height = above + drawn > room.height ? above + drawn + MARGIN : room.height;
  const top = (height - above - drawn) / 2;
  const offset = { x: (room.width - width) / 2, y: top + above };
  const placed = (id: string): Rect => {
    const box = boxIn(svg, id);
    return { ...box, x: box.x + offset.x, y: box.y + offset.y };
  };
  const nodes = Array.from({ length: count }, (_, index) => ({
    ...placed(`n${index}`),
    line: new RegExp(`data-id="L_ds_n${index}_0"[^>]*><path[^>]*? d="(.+?)"`).exec(svg)?.[1],
  }));
  return { layout, height, offset, nodes, daemonSet: { ...owner, x: (room.width - owner.width) / 2, y: top } };
}
