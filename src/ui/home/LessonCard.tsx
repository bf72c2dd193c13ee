import { ArrowRight, Check, Clock3 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonSummary } from '../../protocol/lesson';
import { ProgressMeter } from '../controls/ProgressMeter';
import { Ticked } from '../controls/Ticked';
import { readBookmark } from '../saving/bookmark';
import { linkTo } from '../url';

export function LessonCard({ lesson, number }: { lesson: LessonSummary; number: number }): ReactNode {
  const bookmark = readBookmark(lesson.id);
  const passed = lesson.scored.filter((id) => bookmark.passed.includes(id)).length;
  const complete = passed > 0 && passed === lesson.scored.length;
  const begun = bookmark.step !== undefined;
  return (
    <li className="card">
      <span className={`card-badge ${complete ? 'tone-green' : ''}`} aria-hidden>
        {complete ? <Check /> : number}
      </span>
      <div className="card-text">
        <h3 lang={lesson.lang}>
          <a href={linkTo({ lesson: lesson.id })}>{lesson.title}</a>
        </h3>
        <p lang={lesson.lang}>
          <Ticked text={lesson.summary} />
        </p>
        <ul className="card-topics" aria-label="What it teaches">
          {lesson.teaches.map((topic) => (
            <li key={topic} lang={lesson.lang}>
              <Ticked text={topic} />
            </li>
          ))}
        </ul>
      </div>
      <div className="card-status">
        <span className="card-length">
          <Clock3 aria-hidden />
          {lesson.minutes} min
        </span>
        {begun && <ProgressMeter passed={passed} total={lesson.scored.length} />}
        <span className="card-go" aria-hidden>
          {complete ? 'Review' : begun ? 'Continue' : 'Start'}
          <ArrowRight />
        </span>
      </div>
    </li>
  );
}
