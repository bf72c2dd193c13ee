import { Circle, CircleCheck, Dot } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Lesson, Step } from '../../protocol/lesson';
import { canBePassed, progressOf } from '../../protocol/steps';
import { ActionButton } from '../controls/ActionButton';
import { useLab } from '../store';
import { useLessonLang } from './lesson-text';
import { sittingsOf } from './sittings';

interface StepLinkProps {
  step: Step;
  current?: boolean;
  onChoose(step: Step): void;
}

export function StepLink({ step, current, onChoose }: StepLinkProps): ReactNode {
  const passed = useLab(({ progress }) => canBePassed(step) && progressOf(progress, step.id).passed === true);
  const lang = useLessonLang();
  const Mark = passed ? CircleCheck : canBePassed(step) ? Circle : Dot;
  return (
    <li>
      <button
        type="button"
        className="step-link"
        aria-current={current ? 'step' : undefined}
        data-passed={passed}
        onClick={() => onChoose(step)}
      >
        <Mark aria-hidden />
        <span lang={lang}>{step.title}</span>
        {passed && <span className="visually-hidden"> (passed)</span>}
      </button>
    </li>
  );
}

function partsOf(steps: Step[]): Step[][] {
  const parts: Step[][] = [];
  for (const step of steps) {
    const last = parts.at(-1);
    if (last?.[0]?.part === step.part) last.push(step);
    else parts.push([step]);
  }
  return parts;
}

interface OutlineProps {
  lesson: Lesson;
  current: Step;
  onChoose(step: Step): void;
}

export function Outline({ lesson, current, onChoose }: OutlineProps): ReactNode {
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const link = list.current?.querySelector<HTMLElement>('[aria-current]');
    if (link) list.current!.scrollTop = link.offsetTop - list.current!.clientHeight / 2;
  }, []);
  return (
    <nav ref={list} className="lesson-scroll outline" aria-label="Outline">
      {sittingsOf(lesson).map(({ title, minutes, steps: all }, index) => {
        const PartName = title ? 'h3' : 'h2';
        return (
          <div key={all[0]!.id}>
            {title && (
              <h2 className="sitting-name">
                Sitting {index + 1}: <span lang={lesson.lang}>{title}</span> {minutes && <small>{minutes} min</small>}
              </h2>
            )}
            {partsOf(all).map((steps) => (
              <div key={steps[0]!.id}>
                <PartName className="part-name" lang={lesson.lang}>
                  {steps[0]!.part}
                </PartName>
                <ol className="step-links">
                  {steps.map((step) => (
                    <StepLink key={step.id} step={step} current={step === current} onChoose={onChoose} />
                  ))}
                </ol>
              </div>
            ))}
          </div>
        );
      })}
      <ActionButton action="startOver" className="quiet" />
    </nav>
  );
}
