import { OPTIONS } from './url';

/** The height that the lab asks of its host follows its width. A plain iframe's is `fixed`, and must suit any width. */
export const PANE_SETS = {
  all: {
    label: 'Everything',
    panes: ['lesson', 'editor', 'diagram', 'terminal'],
    heights: {
      wide: 680,
      // The whole diagram, the lesson and the terminal, one above another, are taller than a laptop's screen.
      get narrow(): number {
        return screen.height >= 1050 ? 920 : 680;
      },
      fixed: 680,
    },
  },
  editor: {
    label: 'Editor with diagram',
    panes: ['editor', 'diagram'],
    heights: { wide: 480, narrow: 780, fixed: 680 },
  },
  diagram: { label: 'Diagram alone', panes: ['diagram'], heights: { wide: 420, narrow: 420, fixed: 420 } },
};

export type PaneSet = keyof typeof PANE_SETS;

/** Below this width, the panes no longer fit side by side. */
export const WIDE = '(min-width: 900px)';

/** `editor,diagram` is another way to write `editor`. */
export const PANE_SET: PaneSet = /^(editor\W?diagram|diagram\W?editor|editor)$/.test(OPTIONS.panes ?? '')
  ? 'editor'
  : OPTIONS.panes === 'diagram'
    ? 'diagram'
    : 'all';
