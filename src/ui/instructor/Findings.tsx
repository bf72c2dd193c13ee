import type { ReactNode } from 'react';
import { type Column, type HardStep, hardSteps, type WrongAnswer, wrongAnswers } from '../../classwork/findings';
import { stepKey } from '../../classwork/parts';
import type { LearnerRecord } from '../../classwork/record';
import { Inlines } from '../guide/Inlines';
import { minutesAndSeconds } from '../minutes';

const SHOWN_AT_FIRST = 5;

function Ranking({ title, none, items }: { title: string; none: string; items: ReactNode[] }): ReactNode {
  const rest = items.slice(SHOWN_AT_FIRST);
  return (
    <section className="page-panel ranking" aria-label={title}>
      <h3>{title}</h3>
      {items.length === 0 ? <p className="dialog-note">{none}</p> : <ol>{items.slice(0, SHOWN_AT_FIRST)}</ol>}
      {rest.length > 0 && (
        <details>
          <summary>{rest.length} more</summary>
          <ol start={SHOWN_AT_FIRST + 1}>{rest}</ol>
        </details>
      )}
    </section>
  );
}

function Hard({ column, opened, notPassed, withSolution, withHints, medianSeconds }: HardStep): ReactNode {
  const counts = [
    notPassed > 0 && `${notPassed} did not pass`,
    withSolution > 0 && `${withSolution} passed with the solution`,
    withHints > 0 && `${withHints} passed with hints`,
  ];
  return (
    <li>
      <strong>{column.title}</strong>
      <p>
        Of {opened} who opened it, {new Intl.ListFormat('en').format(counts.filter((count) => count !== false))}. The
        median time was {minutesAndSeconds(medianSeconds)}.
      </p>
    </li>
  );
}

function Wrong({ column, question, option, chosen, answered }: WrongAnswer): ReactNode {
  return (
    <li>
      <strong>
        {chosen} of {answered} chose “<Inlines inlines={question.options[option]!.text} />”
      </strong>
      <p>
        {question.kind === 'quiz' ? 'Question' : 'Prediction'} in “{column.title}”: <Inlines inlines={question.ask} />
      </p>
      <p>
        The answer: <Inlines inlines={question.options.find(({ correct }) => correct)!.text} />
      </p>
    </li>
  );
}

export function Findings({ columns, records }: { columns: Column[]; records: LearnerRecord[] }): ReactNode {
  return (
    <div className="findings">
      <Ranking
        title="Where people stuck"
        none="Everybody who opened a step passed it without hints or the solution."
        items={hardSteps(columns, records).map((hard) => (
          <Hard key={stepKey(hard.column.part, hard.column.step)} {...hard} />
        ))}
      />
      <Ranking
        title="Commonest wrong answers"
        none="Nobody’s first answer to a question was wrong."
        items={wrongAnswers(columns, records).map((wrong) => (
          <Wrong key={`${wrong.column.part.place} ${wrong.question.id} ${wrong.option}`} {...wrong} />
        ))}
      />
    </div>
  );
}
