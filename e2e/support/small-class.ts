// A small class, for tests.

import { compileLesson } from '../../src/lesson/compile/lesson';
import type { Lesson } from '../../src/protocol/lesson';
import type { StepProgress } from '../../src/protocol/progress';
import type { Assignment } from '../../src/classwork/assignment';
import type { HandIn } from '../../src/classwork/hand-in';
import { type LoadedPart, loadParts } from '../../src/classwork/parts';
import { stepRecordOf } from '../../src/classwork/record';
import { seededLesson } from '../../src/classwork/seeded-lesson';

const TEXTS: Record<string, string> = {
  'lesson.yaml': 'title: Small\nsummary: Four steps.',
  'steps/1-intro.md': '---\ntitle: Intro\n---\nRead this.',
  'steps/2-ask.md': `---\ntitle: Ask\n---\n\`\`\`quiz
ask: Which?
options:
  - { text: Right, correct: true, why: It is. }
  - { text: Near, why: No. }
  - { text: Far, why: No. }
\`\`\``,
  'steps/3-make.md': `---
title: Make
task: { goal: Make it., checks: [{ get: namespace/mine }], hints: [Try., Try harder.], solution: "\`\`\`sh\\nkubectl create ns mine\\n\`\`\`" }
---
Make it.`,
  'steps/4-end.md': '---\ntitle: End\n---\nThat is all.',
};

export const SMALL: Lesson = compileLesson('small', { paths: Object.keys(TEXTS), read: (path) => TEXTS[path]! }).lesson;

export const WEEK: Assignment = {
  title: 'Week 4',
  hints: true,
  solutions: false,
  parts: [
    { lesson: 'small', steps: '..make' },
    { lesson: 'drill-1-*', steps: undefined },
  ],
};

export const lessonOf = async (id: string): Promise<Lesson> => (await seededLesson(id)) ?? SMALL;

export const weekParts = (): Promise<LoadedPart[]> => loadParts(WEEK, 0, lessonOf);

type Steps = Record<string, StepProgress & { seconds?: number }>;

/** `id` stands for the browser, and `minute` for when it was handed in. */
export function handInOf(name: string, lesson: Steps, drill: Steps = {}, { id = 1, minute = 0 } = {}): HandIn {
  const parts = [lesson, drill].map(
    (steps) =>
      new Map(Object.entries(steps).map(([step, progress]) => [step, stepRecordOf(progress, progress.seconds)])),
  );
  return { assignment: WEEK, record: { id, name, parts }, at: Date.UTC(2027, 0, 4, 9, minute) };
}
