import { BookOpen, Check, Eye, Lightbulb, type LucideIcon, Minus, RotateCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Column, columnsOf, type Outcome, outcomeOf, recordAt, secondsOf } from '../../classwork/findings';
import type { Learner } from '../../classwork/learners';
import { type LoadedPart, resultOfAssignment, stepKey } from '../../classwork/parts';
import type { StepRecord } from '../../classwork/record';
import { canBePassed } from '../../protocol/steps';
import { helpUsed } from '../assignment/wording';
import { minutesAndSeconds } from '../minutes';

const LOOKS: Record<Outcome, { icon: LucideIcon; tone: string }> = {
  passed: { icon: Check, tone: 'tone-green' },
  'passed after a wrong answer': { icon: RotateCw, tone: 'tone-violet' },
  'passed with hints': { icon: Lightbulb, tone: 'tone-violet' },
  'passed with the solution': { icon: Eye, tone: 'tone-amber' },
  'not passed': { icon: X, tone: 'tone-red' },
  read: { icon: BookOpen, tone: 'plain' },
  'not opened': { icon: Minus, tone: 'plain' },
};

function Cell({ column, record }: { column: Column; record: StepRecord | undefined }): ReactNode {
  const outcome = outcomeOf(column, record);
  const { icon: Icon, tone } = LOOKS[outcome];
  const help = record && helpUsed(column.step, record);
  const words = outcome + (help ? ` (${help})` : '');
  return (
    <td data-outcome={outcome}>
      <span className={`outcome ${tone}`} title={words}>
        <Icon aria-hidden />
        <span className="visually-hidden">{words} </span>
        {record && minutesAndSeconds(record.seconds)}
      </span>
    </td>
  );
}

export function Grid({ parts, learners }: { parts: LoadedPart[]; learners: Learner[] }): ReactNode {
  const columns = columnsOf(parts);
  const keyOf = ({ part, step }: Column): string => stepKey(part, step);
  return (
    <>
      <div className="table-scroll results-grid" role="group" aria-label="Learners by steps" tabIndex={0}>
        <table className="data-table">
          <thead>
            <tr>
              <th>Learner</th>
              <th className="number">Passed</th>
              <th className="number">Time</th>
              {columns.map((column) => (
                <th key={keyOf(column)} className="step">
                  {parts.length > 1 && column.step === column.part.assigned[0] && (
                    <span className="eyebrow">Part {column.part.place + 1} </span>
                  )}
                  {column.title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {learners.map(({ label, record, at }) => {
              const { passed, total } = resultOfAssignment(parts, record);
              return (
                <tr key={`${record.id} ${label}`}>
                  <th scope="row" title={`Handed in ${new Date(at).toLocaleString()}`}>
                    <bdi>{label}</bdi>
                  </th>
                  <td className="number">
                    {passed.length} of {total}
                  </td>
                  <td className="number">{minutesAndSeconds(secondsOf(record))}</td>
                  {columns.map((column) => (
                    <Cell key={keyOf(column)} column={column} record={recordAt(column, record)} />
                  ))}
                </tr>
              );
            })}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Passed by</th>
              <td colSpan={2} />
              {columns.map((column) => (
                <td key={keyOf(column)}>
                  {canBePassed(column.step) &&
                    `${learners.filter(({ record }) => recordAt(column, record)?.passed).length} of ${learners.length}`}
                </td>
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
      <ul className="outcome-key" aria-label="Key">
        {Object.entries(LOOKS).map(([outcome, { icon: Icon, tone }]) => (
          <li key={outcome}>
            <span className={`outcome ${tone}`}>
              <Icon aria-hidden />
            </span>
            {outcome}
          </li>
        ))}
        <li>Times are minutes and seconds, up to the pass.</li>
      </ul>
    </>
  );
}
