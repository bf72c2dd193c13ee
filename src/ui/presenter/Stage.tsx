import './stage.css';
import { Check, FileCode2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Question } from '../../protocol/lesson';
import type { Beat } from '../../protocol/presenter';
import { ActionButton } from '../controls/ActionButton';
import { Button } from '../controls/Button';
import { Inlines } from '../guide/Inlines';
import { stepAt } from '../navigation';
import type { Panes } from '../shell/Layout';
import { useLab } from '../store';
import { routeBeats } from './control';

function Asked({ question, revealed }: { question: Question; revealed: boolean }): ReactNode {
  return (
    <section className="pane stage-question tone-violet" aria-label="Question" tabIndex={0}>
      <h3>
        <Inlines inlines={question.ask} />
      </h3>
      <ol aria-live="polite">
        {question.options.map(({ text, why, correct }, index) => (
          <li key={index} className={revealed && correct ? 'tone-green' : undefined} hidden={revealed && !correct}>
            <b>{revealed && correct ? <Check aria-label="The answer" /> : String.fromCharCode(65 + index)}</b>
            <p>
              <Inlines inlines={text} />
              {revealed && correct && (
                <small>
                  <Inlines inlines={why} />
                </small>
              )}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}

function cueOf(next: Beat | undefined): ReactNode {
  if (next?.type === 'run') return <code>{next.command.split('\n')[0]}</code>;
  return next ? { title: next.step.title, ask: 'a question', reveal: 'the answer' }[next.type] : 'the route ends here';
}

/** The audience sees all of this, so it holds no notes for the presenter. */
export default function Stage({ diagram, editor, terminal, drawer }: Panes): ReactNode {
  const position = useLab(({ beat }) => beat ?? 0);
  const step = useLab(stepAt);
  const title = useLab(({ lesson }) => lesson!.title);
  const [editing, setEditing] = useState(false);
  const beats = routeBeats();
  const last = beats[position - 1];
  // A question stays up while the commands that answer it run.
  const posed = beats.slice(0, position).findLast((beat) => 'question' in beat);
  const shown = posed?.step === step && (posed?.type === 'ask' || posed === last) ? posed : undefined;
  const hasRoute = beats.length > 0;

  return (
    <div className="stage" data-route={hasRoute}>
      <section className="stage-cue" aria-label="Presenter">
        <h2 aria-live="polite">{step?.title ?? title}</h2>
        <p hidden={!hasRoute}>Next: {cueOf(beats[position])}</p>
        {hasRoute && (
          <>
            <ActionButton action="previousBeat" className="quiet" iconOnly />
            <span className="stage-count">
              {position} / {beats.length}
            </span>
            <ActionButton action="nextBeat" className="quiet" iconOnly />
            <ActionButton action="restartStep" className="quiet" iconOnly />
          </>
        )}
        <Button
          className="quiet"
          label="Show the editor"
          icon={FileCode2}
          iconOnly
          aria-pressed={editing}
          onClick={() => setEditing(!editing)}
        />
      </section>
      <div className="stage-main">
        {editing ? editor : shown && <Asked question={shown.question} revealed={shown.type === 'reveal'} />}
        {diagram}
      </div>
      <div className="stage-lower">
        {terminal}
        {drawer}
      </div>
    </div>
  );
}
