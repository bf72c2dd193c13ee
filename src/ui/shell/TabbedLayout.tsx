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
 * For a narrow page. On a phone all panes are tabs, under a small diagram. In a column the terminal stays in view below
 * the tabs' pane, and in a tall column so does the whole diagram above it.
 */
export function TabbedLayout({ smallDiagram, ...panes }: Panes & { smallDiagram: ReactNode }): ReactNode {
  const column = useMedia('(min-width: 540px) and (min-height: 560px)');
  const tall = useMedia('(min-width: 540px) and (min-height: 860px)');
  const staysInView = (tab: Tab): boolean => (tab === 'terminal' && column) || (tab === 'diagram' && tall);
  // The latest first. What stays in view needs no tab, and leaves the one before it on show.
  const [chosen, setChosen] = useState<Tab[]>(['lesson']);
  const [show] = useState(() => (tab: Tab) => setChosen((before) => [...new Set([tab, ...before])]));
  useFollowing(show);
  const hasTools = useShownPanes().includes('tools');
  const tabs = (Object.keys(LABELS) as Tab[]).filter(
    (tab) => (panes[tab] || (tab === 'drawer' && hasTools)) && !staysInView(tab),
  );
  const wanted = chosen.find((tab) => !staysInView(tab))!;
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
    <div className="tabbed" data-column={column} data-tall={tall} data-tab={current}>
      <div className="tabbed-diagram">{tall || current === 'diagram' ? panes.diagram : smallDiagram}</div>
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
          hidden={tab !== current && !(staysInView(tab) && panes[tab])}
        >
          {panes[tab]}
        </div>
      ))}
    </div>
  );
}
