import '../dialogs/dialogs.css';
import './builder.css';
import { ArrowUp, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { LIMITS } from '../../base/limits';
import { EXAM_TASKS } from '../../exams/tasks';
import { isScored } from '../../protocol/steps';
import { lengthOf } from '../assignment/wording';
import { fetchCatalogue } from '../catalogue';
import { Button } from '../controls/Button';
import { assignmentOf, type Draft, type DraftPart, draftPartOf, keepDraft, openingDraft } from './draft';
import { Handout } from './Handout';
import { partsOf } from './lessons';
import { PartFields } from './PartFields';
import { useLoaded } from './useLoaded';

export function Builder({ lessonOnShow }: { lessonOnShow?: string }): ReactNode {
  const [draft, setDraft] = useState(() => openingDraft(lessonOnShow));
  const { value: lessons = [], problem: noLessons } = useLoaded('catalogue', fetchCatalogue);
  const { parts } = draft;
  const { value: loaded, problem = noLessons } = useLoaded(JSON.stringify(parts), async () =>
    partsOf(assignmentOf(draft)),
  );
  const adders = useRef<HTMLDivElement>(null);

  function change(changes: Partial<Draft>): void {
    setDraft({ ...draft, ...changes });
    keepDraft({ ...draft, ...changes });
  }

  function remove(place: number): void {
    change({ parts: parts.toSpliced(place, 1) });
    // The button that was pressed may be gone.
    adders.current?.querySelector('button')?.focus();
  }

  const unused = EXAM_TASKS.find(({ task }) => !parts.some((part) => part.kind === 'exam' && part.task === task));
  const additions: [label: string, part: DraftPart | undefined][] = [
    ['Add steps of a lesson', lessons[0] && draftPartOf(lessons[0].id)],
    ['Add a drill', { kind: 'drill', level: 1, seed: '' }],
    ['Add an exam task', { kind: 'exam', task: (unused ?? EXAM_TASKS[0]!).task, seed: '' }],
  ];
  const isFull = parts.length >= LIMITS.assignmentParts;
  const ready = parts.length > 0 ? loaded : undefined;

  return (
    <div className="builder">
      <div className="field-row">
        <label className="field title">
          Title
          <input
            value={draft.title}
            placeholder="Such as: Week 4"
            maxLength={LIMITS.nameCharacters}
            onChange={(event) => change({ title: event.target.value })}
          />
        </label>
        {(['hints', 'solutions'] as const).map((help) => (
          <label key={help} className="check-field">
            <input
              type="checkbox"
              checked={draft[help]}
              onChange={(event) => change({ [help]: event.target.checked })}
            />
            Allow {help}
          </label>
        ))}
      </div>
      {parts.map((part, place) => (
        <div key={place} className="builder-part field-row" role="group" aria-label={`Part ${place + 1}`}>
          <span className="builder-number" aria-hidden>
            {place + 1}
          </span>
          <PartFields part={part} lessons={lessons} onChange={(next) => change({ parts: parts.with(place, next) })} />
          <span>
            <Button
              className="quiet"
              label="Move up"
              icon={ArrowUp}
              iconOnly
              disabled={place === 0}
              onClick={() => change({ parts: parts.toSpliced(place - 1, 2, part, parts[place - 1]!) })}
            />
            <Button className="quiet" label="Remove" icon={Trash2} iconOnly onClick={() => remove(place)} />
          </span>
        </div>
      ))}
      <div ref={adders} className="button-row">
        {additions.map(([label, part]) => (
          <Button
            key={label}
            label={label}
            icon={Plus}
            disabled={!part || isFull}
            onClick={() => change({ parts: [...parts, part!] })}
          />
        ))}
        <p className="dialog-note" role="status">
          {ready && `${lengthOf(ready)}.`}
          {isFull && ' There is room for no more.'}
          {ready?.every(({ assigned }) => !assigned.some(isScored)) && ' None of these steps is scored.'}
        </p>
      </div>
      {problem && (
        <p className="dialog-warning tone-red" role="alert">
          {problem}
        </p>
      )}
      <Handout assignment={ready && assignmentOf(draft)} missing={parts.length === 0 ? 'Add a part first.' : ''} />
    </div>
  );
}
