// An assignment while it is being put together. A tab keeps it across a reload.

import { z } from 'zod/mini';
import { type Assignment, OWN_SEED, type Part } from '../../classwork/assignment';
import { formatDrillId, parseDrillId } from '../../drills/id';
import { formatExamId, parseExamId } from '../../exams/id';
import { isExamTask } from '../../exams/tasks';
import { readJson, writeText } from '../saving/storage';

const KEY = 'assignment-draft';

/** An empty `first` or `last` is that end of the lesson, and an empty `seed` gives each learner their own. */
const draftPart = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('lesson'), lesson: z.string(), first: z.string(), last: z.string() }),
  z.object({ kind: z.literal('drill'), level: z.literal([1, 2, 3]), seed: z.string() }),
  z.object({ kind: z.literal('exam'), task: z.string(), seed: z.string() }),
]);
const draft = z.object({ title: z.string(), hints: z.boolean(), solutions: z.boolean(), parts: z.array(draftPart) });

export type DraftPart = z.infer<typeof draftPart>;
export type Draft = z.infer<typeof draft>;

export function draftPartOf(id: string): DraftPart {
  const [drill, exam] = [parseDrillId(id), parseExamId(id)];
  if (drill) return { kind: 'drill', level: drill.level, seed: String(drill.seed) };
  if (exam && isExamTask(exam.task)) return { kind: 'exam', task: exam.task, seed: String(exam.seed) };
  return { kind: 'lesson', lesson: id, first: '', last: '' };
}

export function openingDraft(lessonOnShow: string | undefined): Draft {
  const parts = lessonOnShow === undefined ? [] : [draftPartOf(lessonOnShow)];
  return draft.safeParse(readJson(KEY, 'site tab')).data ?? { title: '', hints: true, solutions: true, parts };
}

export function keepDraft(changed: Draft): void {
  writeText(KEY, JSON.stringify(changed), 'site tab');
}

function partOf(part: DraftPart, place: number): Part {
  if (part.kind === 'lesson')
    return { lesson: part.lesson, steps: part.first || part.last ? `${part.first}..${part.last}` : undefined };
  const typed = part.seed.trim();
  if (!/^\d{0,8}$/.test(typed))
    throw new Error(
      `Part ${place + 1}: a seed is a number of up to eight digits. Leave it empty to give each learner their own.`,
    );
  const seeded = { ...part, seed: Number(typed) };
  const id = seeded.kind === 'drill' ? formatDrillId(seeded) : formatExamId(seeded);
  return { lesson: typed === '' ? id.replace(/0$/, OWN_SEED) : id };
}

/** Throws, with what to change, if a part is not right yet. */
export function assignmentOf({ title, parts, ...help }: Draft): Assignment {
  return { title: title.trim(), ...help, parts: parts.map(partOf) };
}
