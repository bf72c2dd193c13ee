import {
  Activity,
  Check,
  ClipboardList,
  CloudDownload,
  Code,
  FolderOpen,
  Keyboard,
  LayoutDashboard,
  Minimize,
  NotebookText,
  Package,
  Pause,
  Presentation,
  Printer,
  Redo2,
  Share2,
  StepForward,
  ChevronLeft,
  ChevronRight,
  Eraser,
  FastForward,
  type LucideIcon,
  Play,
  RotateCcw,
  Square,
  SunMoon,
  Undo2,
  WandSparkles,
  X,
} from 'lucide-react';
import { type DialogName, openDialog } from './dialogs/state';
import { toggleDrawer } from './drawer/state';
import { applyFile } from './editor/apply';
import { goToStep, stepAt } from './navigation';
import { attempt } from './notices';
import { stepToNextEvent, togglePause } from './pace';
import { nextBeat, openRunSheet, previousBeat, restartStep, setPresenting } from './presenter/control';
import { toggleTool } from './presenter/tools';
import { downloadBundle } from './saving/transfer';
import { toggleEverything } from './shell/shown-panes';
import { isPresenting, lab, type PageState, useLab } from './store';
import { interrupt } from './terminal/typed';
import { toggleTheme } from './theme';

export interface Action {
  label: string;
  icon: LucideIcon;
  /** For the list of shortcuts, where the label would not say enough. */
  description?: string;
  /** When its keys work, if not always. */
  scope?: 'presenting' | 'not-typing';
  /** Spelled as in `aria-keyshortcuts`, with `Mod` for Control or Command. */
  keys?: string;
  enabled?(state: PageState): boolean;
  run(state: PageState): void;
}

const isReady = ({ status }: PageState): boolean => status === 'ready';

const dialog = (name: DialogName, label: string, icon: LucideIcon): Action => ({
  label,
  icon,
  run: () => openDialog(name),
});

const registry = {
  previousStep: {
    label: 'Previous',
    description: 'Previous step',
    icon: ChevronLeft,
    keys: 'Alt+PageUp',
    enabled: (state) => stepAt(state, -1) !== undefined,
    run: (state) => goToStep(stepAt(state, -1)),
  },
  nextStep: {
    label: 'Next',
    description: 'Next step',
    icon: ChevronRight,
    keys: 'Alt+PageDown',
    enabled: (state) => stepAt(state, 1) !== undefined,
    run: (state) => goToStep(stepAt(state, 1)),
  },
  prepare: { label: 'Prepare', icon: WandSparkles, enabled: isReady, run: () => attempt(lab.prepare()) },
  resetStep: { label: 'Reset step', icon: RotateCcw, enabled: isReady, run: () => attempt(lab.prepare()) },
  undo: {
    label: 'Undo',
    description: 'Undo the last command',
    icon: Undo2,
    keys: 'Mod+Z',
    scope: 'not-typing',
    enabled: ({ history }) => history.undo !== null,
    run: () => attempt(lab.undo()),
  },
  redo: {
    label: 'Redo',
    icon: Redo2,
    keys: 'Mod+Shift+Z',
    scope: 'not-typing',
    enabled: ({ history }) => history.redo !== null,
    run: () => attempt(lab.redo()),
  },
  togglePause: {
    label: 'Pause',
    description: 'Pause or resume time',
    icon: Pause,
    keys: 'F8',
    enabled: isReady,
    run: togglePause,
  },
  stepToNextEvent: {
    label: 'Step to the next event',
    icon: StepForward,
    keys: 'F9',
    enabled: isReady,
    run: stepToNextEvent,
  },
  toggleDrawer: {
    label: 'Monitoring',
    description: 'Open or close the drawer',
    icon: Activity,
    keys: 'F4',
    run: toggleDrawer,
  },
  showEverything: { label: 'Show everything', icon: LayoutDashboard, run: toggleEverything },
  present: { label: 'Present', icon: Presentation, run: () => setPresenting(true) },
  stopPresenting: {
    label: 'Stop presenting',
    icon: Minimize,
    keys: 'Shift+Escape',
    scope: 'presenting',
    enabled: isPresenting,
    run: () => setPresenting(false),
  },
  nextBeat: {
    label: 'Advance',
    description: 'Go on to the next card or command',
    icon: ChevronRight,
    keys: 'PageDown',
    scope: 'presenting',
    enabled: isPresenting,
    run: nextBeat,
  },
  previousBeat: {
    label: 'Take back',
    description: 'Take the last one back',
    icon: ChevronLeft,
    keys: 'PageUp',
    scope: 'presenting',
    enabled: isPresenting,
    run: previousBeat,
  },
  restartStep: {
    label: 'Reset step',
    icon: RotateCcw,
    keys: 'F2',
    scope: 'presenting',
    enabled: isPresenting,
    run: restartStep,
  },
  speakerNotes: {
    label: 'Speaker notes',
    description: 'Show or hide the speaker notes',
    icon: NotebookText,
    keys: 'F3',
    scope: 'presenting',
    enabled: isPresenting,
    run: () => toggleTool('notes'),
  },
  runSheet: {
    label: 'Run sheet',
    icon: Printer,
    enabled: ({ lesson }) => Boolean(lesson?.steps.length),
    run: openRunSheet,
  },
  share: dialog('share', 'Share', Share2),
  assign: dialog('assign', 'Set an assignment', ClipboardList),
  embed: dialog('embed', 'Embed', Code),
  importCluster: dialog('import', 'Import your cluster', CloudDownload),
  savedWork: dialog('saves', 'Saved work', FolderOpen),
  startOver: dialog('startOver', 'Start over', RotateCcw),
  shortcuts: { ...dialog('shortcuts', 'Keyboard shortcuts', Keyboard), keys: '?', scope: 'not-typing' },
  downloadBundle: { label: 'Download for kind', icon: Package, run: () => attempt(downloadBundle()) },
  skipWait: {
    label: 'Skip wait',
    icon: FastForward,
    keys: 'Alt+End',
    enabled: ({ clock }) => clock?.underWay === true,
    run: () => attempt(lab.skipWait()),
  },
  apply: {
    label: 'Apply',
    icon: Play,
    keys: 'Mod+Enter',
    enabled: ({ files, editing }) => files.length > 0 && editing === null,
    run: applyFile,
  },
  finishEditing: {
    label: 'Save and close',
    icon: Check,
    keys: 'Mod+Enter',
    enabled: ({ editing }) => editing !== null,
    run: () => attempt(lab.finishEditing()),
  },
  cancelEditing: {
    label: 'Cancel',
    icon: X,
    enabled: ({ editing }) => editing !== null,
    run: () => attempt(lab.cancelEditing()),
  },
  interrupt: { label: 'Stop', icon: Square, enabled: ({ shell }) => shell.running, run: interrupt },
  clearTerminal: { label: 'Clear', icon: Eraser, enabled: isReady, run: () => attempt(lab.clearTranscript()) },
  toggleTheme: { label: 'Switch between light and dark', icon: SunMoon, run: toggleTheme },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof registry;

/** Everything that a button or a key does to the lab as a whole. */
export const ACTIONS: Record<ActionId, Action> = registry;

export function isEnabled(action: Action, state: PageState): boolean {
  return action.enabled?.(state) ?? true;
}

export function perform(action: Action): void {
  const state = useLab.getState();
  if (isEnabled(action, state)) action.run(state);
}
