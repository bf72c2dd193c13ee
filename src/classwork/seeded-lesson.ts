import { parseDrillId } from '../drills/id';
import { parseExamId } from '../exams/id';
import type { Lesson } from '../protocol/lesson';

/** The drill or exam task with this id, if it is one. Their generators load on demand. */
export async function seededLesson(id: string): Promise<Lesson | undefined> {
  const drill = parseDrillId(id);
  if (drill) return (await import('../drills/drill')).createDrill(drill);
  const exam = parseExamId(id);
  // An author's lesson may have an id of the same form, such as `exam-prep-1`.
  if (!exam || !(await import('../exams/tasks')).isExamTask(exam.task)) return undefined;
  return (await import('../exams/exam')).createExam(exam);
}
