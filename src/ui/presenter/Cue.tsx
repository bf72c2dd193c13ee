import { Check, FileCode2, ListOrdered } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Lesson } from '../../protocol/lesson';
import { type Beat, EVERY_STEP, OWN_ROUTE } from '../../protocol/presenter';
import { ActionButton } from '../controls/ActionButton';
import { Button } from '../controls/Button';
import { Menu } from '../controls/Menu';
import { useLab } from '../store';
import { chooseRoute } from './control';
import { toggleTool, useTool } from './tools';

function cueOf(next: Beat | undefined, shown: Beat, lang: string | undefined): ReactNode {
  if (!next) return 'the route ends here';
  if (next.step !== shown.step) return <span lang={lang}>{next.step.title}</span>;
  if (next.type !== 'run') return { text: 'more', ask: 'a question', reveal: 'the answer' }[next.type];
  // The room reads this too, and may be working the task out.
  return next.solves && shown.type === 'text' ? 'the solution' : <code>{next.command.split('\n')[0]}</code>;
}

function Routes({ lesson: { route, plans = [] } }: { lesson: Lesson }): ReactNode {
  const chosen = useLab(({ stage }) => stage?.route);
  if (!route && plans.length === 0) return null;
  const routes = [
    { id: OWN_ROUTE, title: route ? 'The short route' : 'Every step' },
    ...plans,
    ...(route ? [{ id: EVERY_STEP, title: 'Every step' }] : []),
  ];
  const current = routes.find(({ id }) => id === chosen) ?? routes[0];
  return routes.map((each) => (
    <Button
      key={each.id}
      className="quiet stage-route"
      label={each.title}
      icon={Check}
      aria-pressed={each === current}
      onClick={() => chooseRoute(each.id)}
    />
  ));
}

export function Cue({ lesson, beats, position }: { lesson: Lesson; beats: Beat[]; position: number }): ReactNode {
  const tool = useTool();
  const shown = beats[position - 1];
  return (
    <section className="stage-cue" aria-label="Presenter">
      <h2 aria-live="polite" lang={lesson.lang}>
        {(shown?.step ?? lesson).title}
      </h2>
      {shown && (
        <>
          <p>Next: {cueOf(beats[position], shown, lesson.lang)}</p>
          <ActionButton action="previousBeat" className="quiet" iconOnly />
          <span className="stage-count">
            {position} / {beats.length}
          </span>
          <ActionButton action="nextBeat" className="quiet" iconOnly />
          <ActionButton action="restartStep" className="quiet" iconOnly />
          <ActionButton action="speakerNotes" className="quiet" iconOnly aria-pressed={tool === 'notes'} />
        </>
      )}
      <Button
        className="quiet"
        label="Show the editor"
        icon={FileCode2}
        iconOnly
        aria-pressed={tool === 'editor'}
        onClick={() => toggleTool('editor')}
      />
      {shown && (
        <Menu label="Routes and run sheet" icon={ListOrdered}>
          <Routes lesson={lesson} />
          <ActionButton action="runSheet" className="quiet" />
        </Menu>
      )}
    </section>
  );
}
