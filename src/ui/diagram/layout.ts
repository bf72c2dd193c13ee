import { FONT_SIZE } from './fit-text';

export interface Size {
  width: number;
  height: number;
}

/** The flowchart's geometry. It depends on the pane and the number of nodes alone, so nothing moves as Pods change. */
export interface Layout {
  direction: 'TB' | 'LR';
  textWidth: number;
  nodeLines: number;
  podLines: number;
  padding: number;
  nodeSpacing: number;
  rankSpacing: number;
  /** Pixels on screen for each of Mermaid's. */
  scale: number;
}

/** Above this many nodes, the grid takes the flowchart's place. */
export const MOST_FLOWCHART_NODES = 10;
export const MARGIN = 6;

const LINE_HEIGHT = FONT_SIZE * 1.15;
const NARROWEST_COLUMN = 116;
/** What three nodes need at a scale of one, leaving aside the DaemonSet's arrows. */
const SNUG: Size = { width: 480, height: 214 };

/** For a download, where space is no object. */
export const EXPORT_LAYOUT: Layout = {
  direction: 'LR',
  textWidth: 330,
  nodeLines: 6,
  podLines: 6,
  padding: 12,
  nodeSpacing: 16,
  rankSpacing: 48,
  scale: 1,
};

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The room that Mermaid takes to fan the DaemonSet's arrows out. */
function fanDepth(count: number): number {
  return 21 + 15 * Math.floor(count / 2);
}

export function layoutFor(pane: Size, nodeCount: number): Layout {
  const count = Math.max(1, nodeCount);
  return count <= 3 || count * NARROWEST_COLUMN <= pane.width ? inColumns(pane, count) : inRows(pane, count);
}

function inColumns(pane: Size, count: number): Layout {
  const height = SNUG.height + fanDepth(count);
  const room = Math.min(pane.width / ((SNUG.width / 3) * Math.max(3, count)), pane.height / height);
  // Of any extra room, part makes the text larger and the rest lets more of it show.
  const scale = clamp(room ** 0.7, 1, 2.2);
  const spare = pane.height / scale - height;
  const padding = Math.round(clamp(5 + spare / 24, 5, 10));
  const nodeSpacing = Math.round(clamp(8 + spare / 12, 8, 16));
  const extraLines = Math.floor(clamp(spare / 60, 0, 2));
  const column = (pane.width / scale - 2 * MARGIN - (count - 1) * nodeSpacing) / count;
  return {
    direction: 'TB',
    textWidth: Math.floor(clamp(column - 2 * padding, 96, 290)),
    nodeLines: 4 + extraLines,
    podLines: spare < -10 ? 4 : 5 + Math.min(1, extraLines),
    padding,
    nodeSpacing,
    rankSpacing: Math.round(clamp(18 + spare / 8, 18, 44)),
    scale,
  };
}

function inRows(pane: Size, count: number): Layout {
  const scale = clamp(Math.min(pane.width / 640, pane.height / (count * 60)), 1, 2);
  const [padding, nodeSpacing, rankSpacing] = [4, 4, 22];
  const row = (pane.height / scale - 2 * MARGIN + nodeSpacing) / count;
  const lines = clamp(Math.floor((row - nodeSpacing - 2 * padding) / LINE_HEIGHT), 1, 5);
  const column = (pane.width / scale - 2 * MARGIN - rankSpacing - fanDepth(count)) / 3;
  const textWidth = Math.floor(clamp(column - 2 * padding, 96, 290));
  return { direction: 'LR', textWidth, nodeLines: lines, podLines: lines, padding, nodeSpacing, rankSpacing, scale };
}
