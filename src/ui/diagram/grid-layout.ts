// How the grid shares its pane among groups of nodes. Nothing in it depends on Pods, so no node moves as they change.
import type { Size } from './layout';

export interface GridLayout {
  /** Of cells, across the whole pane. */
  columns: number;
  /** How many small groups stand side by side. `columns` is a multiple of it. */
  lanes: number;
  cell: Size;
}

const GAP = 4;
const PADDING = 8;
const HEADING = 22;
/** The least that is easy to press. */
const SMALLEST_CELL = 24;
/** Room for a group's name, its count and a cause. */
const NARROWEST_LANE = 270;

/** A group that needs more than one row of a lane takes the whole width. */
export const isWide = ({ columns, lanes }: Omit<GridLayout, 'cell'>, count: number): boolean => count > columns / lanes;

/**
 * The fewest columns, and so the largest cells, with which every node is in view. `counts` has one for each group, and
 * `scale` is how much larger than usual the headings are.
 */
export function gridFor({ width, height }: Size, counts: number[], headed: boolean, scale = 1): GridLayout {
  const [across, down] = [width - 2 * PADDING + GAP, height - 2 * PADDING + GAP];
  const lanes = Math.max(1, Math.min(counts.length, Math.floor(across / (NARROWEST_LANE * scale))));
  const most = Math.max(lanes, Math.floor(across / (SMALLEST_CELL + GAP) / lanes) * lanes);

  function rowHeight(columns: number): number {
    const wide = counts.filter((count) => isWide({ columns, lanes }, count));
    const shared = Math.ceil((counts.length - wide.length) / lanes);
    const rows = wide.reduce((sum, count) => sum + Math.ceil(count / columns), shared);
    return (down - (headed ? (shared + wide.length) * HEADING * scale : 0)) / rows;
  }

  let columns = Math.min(Math.ceil(4 / lanes) * lanes, most);
  while (columns < most && rowHeight(columns) < Math.max(SMALLEST_CELL + GAP, (across / columns) * 0.5))
    columns += lanes;
  const cellWidth = across / columns - GAP;
  const cellHeight = Math.min(cellWidth * 0.8, rowHeight(columns) - GAP);
  return { columns, lanes, cell: { width: cellWidth, height: Math.max(SMALLEST_CELL, Math.floor(cellHeight)) } };
}
