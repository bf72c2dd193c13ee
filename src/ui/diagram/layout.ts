export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

/** The flowchart's geometry, in its own units. Nothing in it depends on Pods, so no node moves as they change. */
export interface Layout {
  /** Pixels on screen for each unit. */
  scale: number;
  /** The pane. */
  room: Size;
  /** `upright` cards stand in one row, with a line to each. Otherwise each is a strip, with its Pod on the right. */
  upright: boolean;
  columns: number;
  card: Size;
  /** The DaemonSet's box, and the Deployment's. */
  owner: Size;
  gap: number;
  /** Between the DaemonSet and the nodes, or between columns of strips. */
  drop: number;
}

/** Above this many nodes, the grid takes the flowchart's place. */
export const MOST_FLOWCHART_NODES = 10;
export const MARGIN = 8;

/** The pane that the picture fills at a scale of one. */
const SNUG: Size = { width: 640, height: 250 };
const SNUG_STRIPS: Size = { width: 640, height: 380 };
const MOST_UPRIGHT = 6;
/** The least that Mermaid leaves between columns. */
const COLUMN_GAP = 19;
const NARROWEST_UPRIGHT = 112;
const NARROWEST_STRIP = 236;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The room that Mermaid takes to fan the DaemonSet's lines out. */
function fanDepth(count: number): number {
  return 26 + 10 * Math.floor(Math.max(2, count) / 2);
}

export function layoutFor(pane: Size, nodeCount: number, { beside = false, simple = false } = {}): Layout {
  const count = Math.max(1, nodeCount);
  const snug = count <= MOST_UPRIGHT ? { ...SNUG, width: Math.max(SNUG.width, count * 140) } : SNUG_STRIPS;
  const scale = clamp(Math.min(pane.width / snug.width, pane.height / snug.height), 1, 2.4);
  const room = { width: pane.width / scale, height: pane.height / scale };
  const [across, down] = [room.width - 2 * MARGIN, room.height - 2 * MARGIN];
  const gap = room.width >= SNUG.width - 1 ? 12 : 8;
  const share = (columns: number, between: number): number => (across - (columns - 1) * between) / columns;

  if (count <= MOST_UPRIGHT && share(count, gap) >= NARROWEST_UPRIGHT && down >= 190) {
    const width = Math.min(beside ? share(3, gap) : across, beside || simple ? 200 : 380);
    const owner = { width, height: down > 280 ? 50 : 40 };
    const drop = Math.max(fanDepth(Math.max(count, simple ? 4 : 0)), down > 280 ? 52 : 0);
    const height = Math.min(down - owner.height - drop, beside ? 200 : simple ? 148 : 176);
    const card = { width: Math.min(share(count, gap) - (count < 4 ? 4 : 0), simple ? 176 : 216), height };
    return { scale, room, upright: true, columns: count, card, owner, gap, drop };
  }

  const between = 6;
  const owner = { width: Math.min(beside ? share(2, between) : across, 380), height: 38 };
  const heightIn = (columns: number): number => (down - owner.height) / Math.ceil(count / columns) - between;
  const most = Math.max(1, Math.floor(across / NARROWEST_STRIP));
  let columns = 1;
  while (columns < most && heightIn(columns) < 64) columns++;
  const card = { width: Math.min(share(columns, COLUMN_GAP), 420), height: clamp(heightIn(columns), 28, 104) };
  return { scale, room, upright: false, columns, card, owner, gap: between, drop: COLUMN_GAP };
}
