import { canBePassed, optionLetter, questionsOf } from '../protocol/steps';
import { lessonIdOf, OWN_SEED } from './assignment';
import { type Column, columnsOf, firstAnswer, outcomeOf, recordAt, secondsOf } from './findings';
import type { Learner } from './learners';
import { type LoadedPart, resultOfAssignment, stepKey } from './parts';

type Cell = string | number | undefined;
type Field = [heading: string, cell: (learner: Learner) => Cell];

/** A spreadsheet takes these for the start of a formula, some in their full-width forms too. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** Without it, Excel reads the file in the machine's own code page. */
const BYTE_ORDER_MARK = '\ufeff';

function quoted(cell: Cell = ''): string {
  if (typeof cell === 'number' || cell === '') return String(cell);
  return `"${FORMULA.test(cell) ? "'" : ''}${cell.replaceAll('"', '""')}"`;
}

function fieldsOfStep(column: Column): Field[] {
  const { part, step } = column;
  const key = stepKey(part, step);
  const of = ({ record }: Learner): ReturnType<typeof recordAt> => recordAt(column, record);
  const flag = (name: 'solution' | 'reasons', heading: string = name): Field => [
    `${key} ${heading}`,
    (learner) => of(learner) && Number(of(learner)![name]),
  ];
  const fields: (Field | false | undefined)[] = [
    [key, (learner) => outcomeOf(column, of(learner))],
    part.lesson.includes(OWN_SEED) && [`${key} lesson`, ({ record }) => lessonIdOf(part, part.place, record.id)],
    [`${key} seconds`, (learner) => of(learner)?.seconds],
    step.task && [`${key} hints`, (learner) => of(learner)?.hints],
    step.task && flag('solution'),
    canBePassed(step) && step.conceal && flag('reasons', step.exam ? 'gave up' : 'reasons'),
    ...questionsOf(step).map((question, index): Field => [
      `${key} ${question.kind === 'quiz' ? 'question' : 'prediction'} ${index + 1}`,
      (learner) => {
        const option = firstAnswer(question, of(learner));
        if (option === undefined) return undefined;
        return `${optionLetter(option)} (${question.options[option]?.correct ? 'right' : 'wrong'})`;
      },
    ]),
  ];
  return fields.flatMap((field) => (field ? [field] : []));
}

/** One row for each learner. The name comes first: there its quotes hold even where the separator is a semicolon. */
export function csvOf(parts: LoadedPart[], learners: Learner[]): string {
  const fields: Field[] = [
    ['name', ({ label }) => label],
    ['handed in (UTC)', ({ at }) => new Date(at).toISOString().slice(0, 16).replace('T', ' ')],
    ['passed', ({ record }) => resultOfAssignment(parts, record).passed.length],
    ['total', ({ record }) => resultOfAssignment(parts, record).total],
    ['score', ({ record }) => resultOfAssignment(parts, record).score],
    ['seconds', ({ record }) => secondsOf(record)],
    ...columnsOf(parts).flatMap(fieldsOfStep),
  ];
  const rows = [
    fields.map(([heading]) => heading),
    ...learners.map((learner) => fields.map(([, cell]) => cell(learner))),
  ];
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map((cell) => quoted(cell)).join(',')}\r\n`).join('');
}
