import { Check, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Question, Step } from '../../protocol/lesson';
import type { Card } from '../../protocol/presenter';
import { optionLetter } from '../../protocol/steps';
import { Button } from '../controls/Button';
import { Blocks } from '../guide/Blocks';
import { Inlines } from '../guide/Inlines';
import { rejoinRoute } from './control';
import { Fitted } from './Fitted';
import { Change } from './Manifest';

function Options({ question, answered }: { question: Question; answered?: boolean }): ReactNode {
  return (
    <ol className="stage-options" aria-live="polite">
      {question.options.map(({ text, why, correct }, index) => (
        <li key={index} className={answered && correct ? 'tone-green' : undefined} hidden={answered && !correct}>
          <b>{answered && correct ? <Check aria-label="The answer" /> : optionLetter(index)}</b>
          <p>
            <Inlines inlines={text} />
            {answered && correct && (
              <small>
                <Inlines inlines={why} />
              </small>
            )}
          </p>
        </li>
      ))}
    </ol>
  );
}

export function BeatCard({ card: { prose, goal, question, answered, changes = [] } }: { card: Card }): ReactNode {
  const heading = question?.ask ?? goal;
  return (
    <Fitted label={question ? 'Question' : 'Card'} className={`stage-card ${question ? 'tone-violet' : ''}`}>
      {heading && (
        <h3>
          <Inlines inlines={heading} />
        </h3>
      )}
      {prose && <Blocks blocks={prose} />}
      {changes.map((snippet, index) => (
        <Change key={index} snippet={snippet} />
      ))}
      {question && <Options question={question} answered={answered} />}
    </Fitted>
  );
}

/** It takes the place of a card that the diagram would contradict. */
export function DetourCard(): ReactNode {
  return (
    <Fitted label="Detour" className="stage-card tone-amber">
      <h3>The cluster is not as this step expects it</h3>
      <p>PageDown puts it back on the route.</p>
      <Button className="tinted" label="Back to the route" icon={Route} onClick={rejoinRoute} />
    </Fitted>
  );
}

export function NotesCard({ step }: { step: Step }): ReactNode {
  return (
    <Fitted label="Speaker notes" className="stage-card stage-notes">
      <h3>Speaker notes</h3>
      {step.speakerNotes ? <Blocks blocks={step.speakerNotes} /> : <p>This step has none.</p>}
    </Fitted>
  );
}
