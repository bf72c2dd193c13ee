import './questions.css';
import { Check, CircleHelp, type LucideIcon, Sparkles, X } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { Question } from '../../protocol/lesson';
import { optionLetter } from '../../protocol/steps';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { lab } from '../store';
import { Inlines } from './Inlines';

type Mark = 'chosen' | 'right' | 'wrong';

const MARKS: Record<Mark, { tone: string; icon?: LucideIcon; words?: string }> = {
  chosen: { tone: 'tone-violet' },
  right: { tone: 'tone-green', icon: Check, words: 'right' },
  wrong: { tone: 'tone-red', icon: X, words: 'wrong' },
};

interface OptionProps {
  question: Question;
  index: number;
  chosen: boolean;
  locked: boolean;
  mark?: Mark;
  children?: ReactNode;
}

function Option({ question, index, chosen, locked, mark, children }: OptionProps): ReactNode {
  const { tone = '', icon: Icon, words } = mark ? MARKS[mark] : {};
  const inert = locked || chosen;
  return (
    <div className={`option ${tone}`} data-marked={mark !== undefined}>
      <button
        type="button"
        aria-pressed={chosen}
        aria-disabled={inert || undefined}
        onClick={inert ? undefined : () => attempt(lab.answer(question.id, index))}
      >
        <span className="option-letter" aria-hidden>
          {Icon ? <Icon /> : optionLetter(index)}
        </span>
        <span>
          <Inlines inlines={question.options[index]!.text} />
          {words && <span className="visually-hidden"> ({words})</span>}
        </span>
      </button>
      <div aria-live="polite">{children}</div>
    </div>
  );
}

function Frame({ question, children }: { question: Question; children: ReactNode }): ReactNode {
  const askId = useId();
  const predicts = question.kind === 'predict';
  return (
    <div className={`question ${predicts ? 'tone-violet' : ''}`} role="group" aria-labelledby={askId}>
      <p className="eyebrow">
        {predicts ? <Sparkles aria-hidden /> : <CircleHelp aria-hidden />}
        {predicts ? 'Predict' : 'Question'}
      </p>
      <p id={askId} className="question-ask">
        <Inlines inlines={question.ask} />
      </p>
      {children}
    </div>
  );
}

export function Quiz({ question, answers }: { question: Question; answers: number[] }): ReactNode {
  const solved = answers.some((answer) => question.options[answer]?.correct);
  return (
    <Frame question={question}>
      {question.options.map(({ correct, why }, index) => {
        const chosen = answers.includes(index);
        const mark = chosen ? (correct ? 'right' : 'wrong') : undefined;
        return (
          <Option key={index} question={question} index={index} chosen={chosen} locked={solved} mark={mark}>
            {chosen && (
              <p className="option-why">
                <strong>{correct ? 'Right.' : 'Not this one.'}</strong> <Inlines inlines={why} />
              </p>
            )}
          </Option>
        );
      })}
      {answers.length > 0 && !solved && <p className="question-note">Try another answer.</p>}
    </Frame>
  );
}

export function PredictionVerdict({ question, answer }: { question: Question; answer: number }): ReactNode {
  const chosen = question.options[answer];
  const actual = question.options.find(({ correct }) => correct);
  if (!chosen || !actual) return null;
  return (
    <div className={`verdict flow ${chosen.correct ? 'tone-green' : 'tone-violet'}`}>
      <p className="eyebrow">
        <Sparkles aria-hidden />
        {chosen.correct ? 'As you predicted' : 'Not what you predicted'}
      </p>
      {(chosen.correct ? [chosen] : [chosen, actual]).map(({ text, why, correct }, index) => (
        <p key={index}>
          <strong>
            {correct ? 'The answer: ' : 'You chose: '}
            <Inlines inlines={text} />
          </strong>
          <br />
          <Inlines inlines={why} />
        </p>
      ))}
    </div>
  );
}

interface PredictionProps {
  question: Question;
  answer: number | undefined;
  verdict: 'withheld' | 'here' | 'below';
  onReveal(): void;
}

export function Prediction({ question, answer, verdict, onReveal }: PredictionProps): ReactNode {
  const answered = answer !== undefined;

  function markOf(index: number): Mark | undefined {
    if (answered && verdict !== 'withheld' && question.options[index]!.correct) return 'right';
    return index === answer ? 'chosen' : undefined;
  }

  return (
    <Frame question={question}>
      {question.options.map((_, index) => (
        <Option
          key={index}
          question={question}
          index={index}
          chosen={index === answer}
          locked={answered}
          mark={markOf(index)}
        />
      ))}
      <div aria-live="polite">
        {!answered && <p className="question-note">Pick one to go on. Predictions are not scored.</p>}
        {answered && verdict === 'withheld' && (
          <p className="question-note">
            Now try it and see.
            <Button className="quiet small" label="Reveal the answer" onClick={onReveal} />
          </p>
        )}
        {answered && verdict === 'here' && <PredictionVerdict question={question} answer={answer} />}
      </div>
    </Frame>
  );
}
