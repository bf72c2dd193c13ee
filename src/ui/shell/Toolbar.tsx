import { Ellipsis } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { parseDrillId } from '../../drills/id';
import type { Lesson } from '../../protocol/lesson';
import type { ActionId } from '../actions';
import { ActionButton } from '../controls/ActionButton';
import { Menu } from '../controls/Menu';
import { useDrawer } from '../drawer/state';
import { useMedia } from '../media';
import { attempt } from '../notices';
import { PANE_SET } from '../panes';
import { PRESETS } from '../presets';
import { isPresenting, lab, useLab } from '../store';
import { IS_FRAMED } from '../url';
import { Clock } from './Clock';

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

export function Toolbar({ lesson }: { lesson: Lesson }): ReactNode {
  const roomy = useMedia('(min-width: 1240px)');
  const cramped = useMedia('(max-width: 760px)');
  const presenting = useLab(isPresenting);
  const whole = PANE_SET === 'all';
  const history = (['undo', 'redo'] as const).map((action) => (
    <HistoryButton key={action} action={action} iconOnly={!cramped} />
  ));
  const shown: ActionId[] = presenting
    ? ['stopPresenting', 'share']
    : IS_FRAMED || parseDrillId(lesson.id)
      ? ['share']
      : ['present', 'share'];
  const more: ActionId[] = [
    ...(cramped && whole ? shown : []),
    ...(IS_FRAMED ? [] : (['embed'] as const)),
    ...(['savedWork', 'downloadBundle', 'shortcuts', 'startOver'] as const),
  ];
  return (
    <>
      {whole && lesson.steps.length === 0 && <PresetPicker />}
      <Clock />
      {!cramped && history}
      {!cramped && whole && <DrawerToggle iconOnly={!roomy} />}
      {!cramped &&
        whole &&
        shown.map((action) => <ActionButton key={action} action={action} className="quiet" iconOnly={!roomy} />)}
      <Menu label="More" icon={Ellipsis}>
        {cramped && history}
        {more.map((action) => (
          <ActionButton key={action} action={action} className="quiet" />
        ))}
        {cramped && <ActionButton action="toggleTheme" className="quiet" />}
      </Menu>
    </>
  );
}
