import './dialogs.css';
import { lazy, type ReactNode } from 'react';
import { EmbedDialog } from './EmbedDialog';
import { ImportDialog } from './ImportDialog';
import { SavesDialog } from './SavesDialog';
import { ShareDialog } from './ShareDialog';
import { ShortcutsDialog } from './ShortcutsDialog';
import { StartOverDialog } from './StartOverDialog';
import type { DialogName } from './state';

const AssignDialog = lazy(() => import('../instructor/AssignDialog'));
const HandInDialog = lazy(() => import('../assignment/HandInDialog'));

const DIALOGS: Record<DialogName, ReactNode> = {
  share: <ShareDialog key="share" withProgress={false} />,
  resume: <ShareDialog key="resume" withProgress />,
  saves: <SavesDialog />,
  embed: <EmbedDialog />,
  import: <ImportDialog />,
  shortcuts: <ShortcutsDialog />,
  startOver: <StartOverDialog />,
  assign: <AssignDialog />,
  handIn: <HandInDialog />,
};

export default function Dialogs({ name }: { name: DialogName }): ReactNode {
  return DIALOGS[name];
}
