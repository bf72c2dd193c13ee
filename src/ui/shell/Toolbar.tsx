import { Ellipsis } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { parseDrillId } from '../../drills/id';
import { type Lesson, STEP_PANES } from '../../protocol/lesson';
import type { ActionId } from '../actions';
import { ActionButton } from '../controls/ActionButton';
import { Menu } from '../controls/Menu';
import { useDrawer } from '../drawer/state';
import { useMedia } from '../media';
import { attempt } from '../notices';
import { PANE_SET } from '../panes';
import { PRESETS } from '../presets';
import { isPresenting, lab, useLab } from '../store';
import { IS_FRAMED, OPTIONS } from '../url';
import { Clock } from './Clock';
import { panesAskedFor, usePaneChoices, useShownPanes } from './shown-panes';

function PresetPicker(): ReactNode {
  const count = useLab(({ diagram }) => diagram?.nodes.length);
  if (count === undefined) return null;
  return (
    <select
      className="header-select"
      aria-label="Cluster preset"
      title="Start a fresh cluster. Your files stay, and Undo brings this one back."
      value={count}
      onChange={(event) => attempt(lab.loadPreset(event.target.value))}
    >
      {!PRESETS.has(String(count)) && <option value={count}>{count} nodes</option>}
      {[...PRESETS].map(([preset, label]) => (
        <option key={preset} value={preset}>
          {label}
        </option>
      ))}
    </select>
  );
}

function HistoryButton({ action, iconOnly }: { action: 'undo' | 'redo'; iconOnly: boolean }): ReactNode {
  const what = useLab(({ history }) => history[action]);
  const title = what && { title: `${action === 'undo' ? 'Undo' : 'Redo'} ${what.slice(0, 200)}` };
  return <ActionButton action={action} className="quiet" iconOnly={iconOnly} {...title} />;
}

function DrawerToggle({ iconOnly }: { iconOnly: boolean }): ReactNode {
  const open = useDrawer(({ pane }) => pane !== null);
  const firing = useLab(({ monitoring }) => monitoring?.rules.some(({ state }) => state === 'firing'));
  const button = useRef<HTMLButtonElement>(null);
  // Closing the drawer from inside it would leave the focus nowhere.
  useEffect(
    () =>
      useDrawer.subscribe(({ pane }) => {
        if (!pane && document.activeElement?.closest('[aria-label="Monitoring"]'))
          button.current?.focus({ preventScroll: true });
      }),
    [],
  );
  return (
    <ActionButton
      ref={button}
      action="toggleDrawer"
      className="quiet"
      iconOnly={iconOnly}
      aria-expanded={open}
      data-firing={firing}
    />
  );
}

/** Absent where there is nothing more to show. */
function EverythingToggle({ iconOnly }: { iconOnly: boolean }): ReactNode {
  const everything = usePaneChoices((choices) => choices.everything);
  const hidesSome = useLab((state) => (panesAskedFor(state) ?? STEP_PANES).length < STEP_PANES.length);
  if (!hidesSome) return null;
  return (
    <ActionButton
      action="showEverything"
      className="quiet"
      iconOnly={iconOnly}
      aria-pressed={everything}
      title={everything ? 'Show only what this step needs' : 'Show the terminal, the editor and every control'}
    />
  );
}

export function Toolbar({ lesson }: { lesson: Lesson }): ReactNode {
  const roomy = useMedia('(min-width: 1240px)');
  const cramped = useMedia('(max-width: 760px)');
  const presenting = useLab(isPresenting);
  const panes = useShownPanes();
  const hasTools = panes.includes('tools');
  const inBar = hasTools && !cramped;
  const whole = PANE_SET === 'all';
  const isPlayground = whole && lesson.steps.length === 0;
  const isPractice = parseDrillId(lesson.id) !== undefined || lesson.steps.some(({ exam }) => exam);
  const mayTeach = !IS_FRAMED && OPTIONS.assignment === undefined;
  const history = (['undo', 'redo'] as const).map((action) => (
    <HistoryButton key={action} action={action} iconOnly={inBar} />
  ));
  const shown: ActionId[] = presenting
    ? ['stopPresenting', 'share']
    : mayTeach && !isPractice
      ? ['present', 'share']
      : ['share'];
  const more: ActionId[] = [
    ...(hasTools ? [] : (['toggleDrawer'] as const)),
    ...(!inBar && whole ? shown : []),
    ...(isPlayground && !inBar ? (['importCluster'] as const) : []),
    ...(mayTeach ? (['embed', 'assign'] as const) : []),
    ...(mayTeach && !isPractice && lesson.steps.length > 0 ? (['runSheet'] as const) : []),
    ...(['savedWork', 'downloadBundle', 'shortcuts', 'startOver'] as const),
  ];
  return (
    <>
      {isPlayground && inBar && <ActionButton action="importCluster" className="quiet" iconOnly={!roomy} />}
      {isPlayground && <PresetPicker />}
      {panes.includes('clock') && <Clock />}
      {inBar && history}
      {inBar && whole && <DrawerToggle iconOnly={!roomy} />}
      {inBar &&
        whole &&
        shown.map((action) => <ActionButton key={action} action={action} className="quiet" iconOnly={!roomy} />)}
      <EverythingToggle iconOnly={hasTools || (cramped && panes.includes('clock'))} />
      <Menu label="More" icon={Ellipsis}>
        {!inBar && history}
        {more.map((action) => (
          <ActionButton key={action} action={action} className="quiet" />
        ))}
        {cramped && <ActionButton action="toggleTheme" className="quiet" />}
      </Menu>
    </>
  );
}
