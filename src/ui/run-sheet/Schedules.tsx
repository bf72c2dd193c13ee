import type { ReactNode } from 'react';
import { plural } from '../../base/plural';
import type { Lesson, Plan, Step } from '../../protocol/lesson';
import { beatsOfStep, OWN_ROUTE, stepsOnRoute } from '../../protocol/presenter';
import { Blocks } from '../guide/Blocks';
import { minutesAndSeconds } from '../minutes';
import { addressWith } from '../url';
import { secondsOf } from './timing';

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const inMinutes = (minutes: number): string => plural(minutes, 'minute');

const stepsNamed = ({ steps }: Lesson, ids: string[] = []): Step[] => steps.filter(({ id }) => ids.includes(id));

export function StepName({ lesson, step }: { lesson: Lesson; step: Step }): ReactNode {
  return (
    <span lang={lesson.lang}>
      {lesson.steps.indexOf(step) + 1}. {step.title}
    </span>
  );
}

interface ScheduleProps {
  lesson: Lesson;
  route: string;
  heading: ReactNode;
  columns: string[];
  children: ReactNode;
}

function Schedule({ lesson, route, heading, columns, children }: ScheduleProps): ReactNode {
  const [step] = stepsOnRoute(lesson, route);
  return (
    <section>
      <h2>
        {heading}{' '}
        {step && (
          <a className="screen-only" href={addressWith({ lesson: lesson.id, step, present: route })}>
            Present
          </a>
        )}
      </h2>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

export function RouteTable({ lesson }: { lesson: Lesson }): ReactNode {
  const steps = stepsNamed(lesson, stepsOnRoute(lesson));
  const seconds = steps.map((step) => secondsOf(beatsOfStep(step)));
  const heading = `The route: about ${inMinutes(Math.max(1, Math.round(sum(seconds) / 60)))}`;
  return (
    <Schedule lesson={lesson} route={OWN_ROUTE} heading={heading} columns={['At', 'Step']}>
      {steps.map((step, index) => (
        <tr key={step.id}>
          <td>{minutesAndSeconds(sum(seconds.slice(0, index)))}</td>
          <td>
            <StepName lesson={lesson} step={step} />
          </td>
        </tr>
      ))}
    </Schedule>
  );
}

function StepList({ lesson, label, steps }: { lesson: Lesson; label: string; steps: Step[] }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <p>
      <i>{label}:</i>{' '}
      {steps.map((step, index) => (
        <span key={step.id}>
          {index > 0 && ' · '}
          <StepName lesson={lesson} step={step} />
        </span>
      ))}
    </p>
  );
}

export function PlanTable({ lesson, plan: { id, title, parts } }: { lesson: Lesson; plan: Plan }): ReactNode {
  const lengths = parts.map(({ minutes }) => minutes);
  const heading = (
    <>
      <span lang={lesson.lang}>{title}</span>: {inMinutes(sum(lengths))}
    </>
  );
  return (
    <Schedule lesson={lesson} route={id} heading={heading} columns={['At', 'Part']}>
      {parts.map((part, index) => {
        const practised = stepsNamed(lesson, part.practise);
        const address = practised[0] && addressWith({ lesson: lesson.id, step: practised[0].id });
        return (
          <tr key={index}>
            <td>{minutesAndSeconds(sum(lengths.slice(0, index)) * 60)}</td>
            <td>
              <b lang={lesson.lang}>{part.title}</b>, {inMinutes(part.minutes)}
              <StepList lesson={lesson} label="You present" steps={stepsNamed(lesson, part.present)} />
              <StepList lesson={lesson} label="Learners do" steps={practised} />
              {address && <a href={address}>{address}</a>}
              {part.notes && <Blocks blocks={part.notes} />}
            </td>
          </tr>
        );
      })}
    </Schedule>
  );
}
