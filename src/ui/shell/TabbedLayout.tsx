import './tabbed.css';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { commandsIn } from '../../protocol/steps';
import { showPane, useDrawer } from '../drawer/state';
import { useMedia } from '../media';
import { stepAt } from '../navigation';
import { type PageState, useLab } from '../store';
import type { Panes } from './Layout';
import { useShownPanes } from './shown-panes';

type Tab = keyof Panes;

const LABELS: Record<Tab, string> = {
  lesson: 'Lesson',
  editor: 'Editor',
  terminal: 'Terminal',
  diagram: 'Diagram',
  drawer: 'Monitor',
};

/** False for the command of a labelled button, since the lesson shows that command and the diagram shows its effect. */
function showsInTerminal(state: PageState): boolean {
  const command = state.transcript.at(-1)?.command;
  const isButton = commandsIn(stepAt(state)?.body ?? []).some(({ text, label }) => label && text === command);
  return command !== undefined && !isButton;
}

/** Brings forward the pane in which something has just happened that the learner asked for. */
function useFollowing(show: (tab: Tab) => void): void {
  useEffect(() => {
    const stops = [
      useLab.subscribe((state, before) => {
        if (before.status !== 'ready') return;
        const started = state.shell.history !== before.shell.history || state.history.undo !== before.history.undo;
        if (state.editing !== before.editing) show(state.editing === null ? 'terminal' : 'editor');
        else if (state.reveal !== before.reveal && state.reveal?.line !== undefined) show('editor');
        else if (state.stepId !== before.stepId) show('lesson');
        else if (started && showsInTerminal(state) && state.history.redo === null) show('terminal');
      }),
      useDrawer.subscribe(({ query }, before) => query !== before.query && show('drawer')),
    ];
    return () => stops.forEach((stop) => stop());
  }, [show]);
}

/**
 * For a narrow page. In a tall column the diagram and terminal stay in view, with tabs between them; on a phone all are
 * tabs, under a small diagram.
 */
export function TabbedLayout({ smallDiagram, ...panes }: Panes & { smallDiagram: ReactNode }): ReactNode {
  const column = useMedia('(min-width: 540px) and (min-height: 760px)');
  const [chosen, setChosen] = useState<{ tab: Tab; inColumn: Tab }>({ tab: 'lesson', inColumn: 'lesson' });
  const [show] = useState(
    () => (tab: Tab) =>
      setChosen(({ inColumn }) => ({ tab, inColumn: tab === 'terminal' || tab === 'diagram' ? inColumn : tab })),
  );
  useFollowing(show);
  const hasTools = useShownPanes().includes('tools');
  const tabs = (Object.keys(LABELS) as Tab[]).filter(
    (tab) => (panes[tab] || (tab === 'drawer' && hasTools)) && !(column && (tab === 'terminal' || tab === 'diagram')),
  );
  const wanted = column ? chosen.inColumn : chosen.tab;
  const current = tabs.includes(wanted) && panes[wanted] ? wanted : tabs[0]!;

  function choose(tab: Tab): void {
    if (tab === 'drawer') showPane(useDrawer.getState().last);
    show(tab);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const index = (tabs.indexOf(current) + by + tabs.length) % tabs.length;
    choose(tabs[index]!);
    event.currentTarget.querySelectorAll('button')[index]?.focus({ preventScroll: true });
  }

  return (
    <div className="tabbed" data-column={column} data-tab={current}>
      <div className="tabbed-diagram">{column || current === 'diagram' ? panes.diagram : smallDiagram}</div>
      <div className="tabbed-tabs" role="tablist" aria-label="Panes" onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab}
            type="button"
            role="tab"
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => choose(tab)}
          >
            {LABELS[tab]}
          </button>
        ))}
      </div>
      {(['lesson', 'editor', 'drawer', 'terminal'] as const).map((tab) => (
        <div
          key={tab}
          className={`tabbed-pane tabbed-${tab}`}
          {...(tabs.includes(tab) && { role: 'tabpanel', 'aria-label': `${LABELS[tab]} tab` })}
          hidden={tab !== current && !(column && tab === 'terminal' && panes.terminal)}
        >
          {panes[tab]}
        </div>
      ))}
    </div>
  );
}
