import { OPTIONS } from './url';

export const PANE_SETS = {
  all: { label: 'Everything', panes: ['lesson', 'editor', 'diagram', 'terminal'], heights: { wide: 680, narrow: 920 } },
  editor: { label: 'Editor with diagram', panes: ['editor', 'diagram'], heights: { wide: 480, narrow: 780 } },
  diagram: { label: 'Diagram alone', panes: ['diagram'], heights: { wide: 420, narrow: 420 } },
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
