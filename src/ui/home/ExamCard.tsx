import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatExamId } from '../../exams/id';
import { EXAM_TASKS } from '../../exams/tasks';
import { linkTo } from '../url';
import { useFreshSeed } from './fresh-seed';

export function ExamCard(): ReactNode {
  const seed = useFreshSeed();
  return (
    <li className="card">
      <span className="card-badge tone-amber">
        <Timer aria-hidden />
      </span>
      <div className="card-text">
        <h3>Exam practice</h3>
        <p>
          Short tasks like those of the CKA exam, against a clock and with no forecast. Write a DaemonSet from an empty
          file, or change one safely. The details differ each time.
        </p>
        <details className="exam-tasks">
          <summary>Choose a task</summary>
          <ol>
            {EXAM_TASKS.map(({ task, title, minutes }) => (
              <li key={task}>
                <a className="button" href={linkTo({ lesson: formatExamId({ task, seed }) })}>
                  {title} <span>{minutes} min</span>
                </a>
              </li>
            ))}
          </ol>
        </details>
      </div>
    </li>
  );
}
