import type { ReactNode } from 'react';
import { type Level, LEVELS } from '../../drills/id';
import { EXAM_TASKS } from '../../exams/tasks';
import type { LessonSummary } from '../../protocol/lesson';
import { Choice } from '../controls/Choice';
import type { DraftPart } from './draft';
import { lessonOf } from './lessons';
import { useLoaded } from './useLoaded';

interface Props<P> {
  part: P;
  lessons: LessonSummary[];
  onChange(part: DraftPart): void;
}

function LessonFields({ part, lessons, onChange }: Props<DraftPart & { kind: 'lesson' }>): ReactNode {
  const steps = useLoaded(part.lesson, () => lessonOf(part.lesson)).value?.steps ?? [];
  const choices = steps.map(({ id, title }, index): [string, string] => [id, `${index + 1}. ${title}`]);
  const placeOf = (id: string): number => steps.findIndex((step) => step.id === id);
  const first = part.first || (steps[0]?.id ?? '');
  const last = part.last || (steps.at(-1)?.id ?? '');
  return (
    <>
      <Choice
        label="Lesson"
        value={part.lesson}
        options={lessons.map(({ id, title }) => [id, title])}
        onChange={(lesson) => onChange({ ...part, lesson, first: '', last: '' })}
      />
      <Choice
        label="First step"
        value={first}
        options={choices}
        onChange={(id) => onChange({ ...part, first: id, last: placeOf(id) > placeOf(last) ? id : part.last })}
      />
      <Choice
        label="Last step"
        value={last}
        options={choices.slice(placeOf(first))}
        onChange={(id) => onChange({ ...part, last: id })}
      />
    </>
  );
}

export function PartFields({ part, lessons, onChange }: Props<DraftPart>): ReactNode {
  if (part.kind === 'lesson') return <LessonFields part={part} lessons={lessons} onChange={onChange} />;
  return (
    <>
      {part.kind === 'drill' ? (
        <Choice
          label="Drill"
          value={String(part.level)}
          options={LEVELS.map(({ level, name, faults }) => [String(level), `${name}: ${faults}`])}
          onChange={(level) => onChange({ ...part, level: Number(level) as Level })}
        />
      ) : (
        <Choice
          label="Exam task"
          value={part.task}
          options={EXAM_TASKS.map(({ task, title }) => [task, title])}
          onChange={(task) => onChange({ ...part, task })}
        />
      )}
      <label className="field seed">
        Seed
        <input
          inputMode="numeric"
          value={part.seed}
          placeholder="Each learner gets their own, unless you type a number"
          onChange={(event) => onChange({ ...part, seed: event.target.value })}
        />
      </label>
    </>
  );
}
