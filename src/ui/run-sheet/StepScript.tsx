import type { ReactNode } from 'react';
import type { Lesson, Question, Step } from '../../protocol/lesson';
import { type Beat, beatsOfStep } from '../../protocol/presenter';
import { optionLetter } from '../../protocol/steps';
import { Blocks } from '../guide/Blocks';
import { Inlines } from '../guide/Inlines';
import { minutesAndSeconds } from '../minutes';
import { StepName } from './Schedules';
import { secondsOf } from './timing';

const LABELS: Record<Beat['type'], string> = { text: 'Show', run: 'Run', ask: 'Ask', reveal: 'Answer' };

/** Each wrong option comes with its reason, for whoever in the room chose it. */
function Asked({ question: { ask, options } }: { question: Question }): ReactNode {
  return (
    <>
      <b>
        <Inlines inlines={ask} />
      </b>
      <ol type="A">
        {options.map(({ text, why, correct }, index) => (
          <li key={index}>
            <Inlines inlines={text} />{' '}
            {!correct && (
              <span className="sheet-aside">
                (<Inlines inlines={why} />)
              </span>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}

function Answer({ question: { options } }: { question: Question }): ReactNode {
  return options.map(
    ({ text, why, correct }, index) =>
      correct && (
        <p key={index}>
          <b>
            {optionLetter(index)}: <Inlines inlines={text} />.
          </b>{' '}
          <Inlines inlines={why} />
        </p>
      ),
  );
}

function BeatView({ beat }: { beat: Beat }): ReactNode {
  if (beat.type === 'run') return <pre>{beat.command}</pre>;
  if (beat.type !== 'text') return beat.type === 'ask' ? <Asked {...beat} /> : <Answer {...beat} />;
  const { prose = [], goal = [], withFile } = beat.card;
  return (
    <>
      {withFile && <code>{beat.step.focus?.file}</code>}
      <Inlines inlines={goal} />
      <Blocks blocks={prose} />
    </>
  );
}

/** One row for each press of the clicker. */
export function StepScript({ lesson, step }: { lesson: Lesson; step: Step }): ReactNode {
  const beats = beatsOfStep(step);
  return (
    <section className="step-script">
      <h3>
        <StepName lesson={lesson} step={step} /> <small>{minutesAndSeconds(secondsOf(beats))}</small>
      </h3>
      <dl>
        {step.speakerNotes && (
          <div className="sheet-notes">
            <dt>Notes</dt>
            <dd>
              <Blocks blocks={step.speakerNotes} />
            </dd>
          </div>
        )}
        {beats.map((beat, index) => (
          <div key={index}>
            <dt>{LABELS[beat.type]}</dt>
            <dd>
              <BeatView beat={beat} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
