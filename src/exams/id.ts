// Kept apart from the generator, so that a page can link to an exam task without loading it.
import { SEED_PATTERN } from '../drills/id';

export interface ExamId {
  task: string;
  seed: number;
}

export function formatExamId({ task, seed }: ExamId): string {
  return `exam-${task}-${seed}`;
}

/** Reads the form alone. `EXAM_TASKS` says which tasks there are. */
export function parseExamId(id: string): ExamId | undefined {
  const [, task, seed] = new RegExp(`^exam-([a-z]+(?:-[a-z]+)*)-(${SEED_PATTERN})$`).exec(id) ?? [];
  return task ? { task, seed: Number(seed) } : undefined;
}
