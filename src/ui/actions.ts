import {
  Check,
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
import { applyFile, cancelEditing } from './editor/files';
import { goToStep, stepAt } from './navigation';
import { attempt } from './notices';
import { lab, type PageState, useLab } from './store';
import { interrupt } from './terminal/typed';
import { toggleTheme } from './theme';

export interface Action {
  label: string;
  icon: LucideIcon;
  /** Work wherever the focus is. Spelled as in `aria-keyshortcuts`, with `Mod` for Control or Command. */
  keys?: string;
  enabled?(state: PageState): boolean;
  run(state: PageState): void;
}

const isReady = ({ status }: PageState): boolean => status === 'ready';

const registry = {
  previousStep: {
    label: 'Previous',
    icon: ChevronLeft,
    keys: 'Alt+PageUp',
    enabled: (state) => stepAt(state, -1) !== undefined,
    run: (state) => goToStep(stepAt(state, -1)),
  },
  nextStep: {
    label: 'Next',
    icon: ChevronRight,
    keys: 'Alt+PageDown',
    enabled: (state) => stepAt(state, 1) !== undefined,
    run: (state) => goToStep(stepAt(state, 1)),
  },
  prepare: { label: 'Prepare', icon: WandSparkles, enabled: isReady, run: () => attempt(lab.prepare()) },
  resetStep: { label: 'Reset step', icon: RotateCcw, enabled: isReady, run: () => attempt(lab.prepare()) },
  undo: { label: 'Undo', icon: Undo2, enabled: ({ history }) => history.undo !== null, run: () => attempt(lab.undo()) },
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
  cancelEditing: { label: 'Cancel', icon: X, enabled: ({ editing }) => editing !== null, run: cancelEditing },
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
